#include <warpmark.cuh>

WM_BENCHMARK("Remedies for contended sums")
WM_TYPE_PARAM(type, float)
WM_SWEEP(addresses, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 16384)

#include "remedies.cuh"
