#include <warpmark.cuh>

WM_BENCHMARK("Remedies where each thread needs the old value")
WM_TYPE_PARAM(type, float)
WM_SWEEP(result, used)
WM_SWEEP(threads, 32768)
WM_SWEEP(addresses, 1, 2, 4, 8, 16, 32, 128, 1024)

#include "returning.cuh"
