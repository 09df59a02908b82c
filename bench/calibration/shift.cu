#include <warpmark.cuh>

WM_BENCHMARK("32-bit shift")
WM_DOCUMENTED_RATE("shift")
WM_REFERENCE(calibration_shift)
WM_DOMAIN("b=0..31")

__device__ unsigned shift_right(unsigned a, unsigned b) { return a >> b; }
WM_VARIANT(shift_right)
