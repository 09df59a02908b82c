#include <warpmark.cuh>

WM_BENCHMARK("Conversion from float to int")
WM_DOCUMENTED_RATE("float_to_int")
WM_REFERENCE(calibration_float_to_int)
WM_DOMAIN("a=-2e9..2e9")

__device__ int f2i(float a) { return __float2int_rz(a); }
WM_VARIANT(f2i)
