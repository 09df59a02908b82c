#include <warpmark.cuh>

WM_BENCHMARK("Remedies for contended sums")
WM_TYPE_PARAM(type, float)
WM_SWEEP(addresses, 1, 16, 32, 256, 1024, 4096, 16384)

#include "remedies.cuh"
