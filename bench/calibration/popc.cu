#include <warpmark.cuh>

WM_BENCHMARK("32-bit population count")
WM_DOCUMENTED_RATE("popc")
WM_REFERENCE(calibration_popc)

__device__ unsigned popc(unsigned a) { return __popc(a); }
WM_VARIANT(popc)
