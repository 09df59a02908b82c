#include <warpmark.cuh>

WM_BENCHMARK("Double-precision fused multiply-add")
WM_DOCUMENTED_RATE("fp64_fma")
WM_REFERENCE(calibration_fp64_fma)
WM_FIXED("b, c")

__device__ double fused(double a, double b, double c) { return fma(a, b, c); }
WM_VARIANT_AS(dfma, fused)
