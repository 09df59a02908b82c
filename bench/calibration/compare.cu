#include <warpmark.cuh>

WM_BENCHMARK("32-bit integer compare and select")
WM_DOCUMENTED_RATE("compare")
WM_REFERENCE(calibration_compare)

__device__ int minimum(int a, int b) { return min(a, b); }
WM_VARIANT(minimum)
