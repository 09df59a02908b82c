#include <warpmark.cuh>

WM_BENCHMARK("Remedies for a histogram of random keys")
WM_TYPE_PARAM(type, unsigned)
WM_SWEEP(threads, 131072)
WM_SWEEP(keys, uniform, zipf)
WM_SWEEP(addresses, 4, 16, 64, 256, 1024, 4096)

#include "remedies.cuh"
