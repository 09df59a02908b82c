#include <warpmark.cuh>

WM_BENCHMARK("Single-precision fused multiply-add")
WM_DOCUMENTED_RATE("fp32_fma")
WM_REFERENCE(calibration_fp32_fma)
WM_FIXED("b, c")

__device__ float fused(float a, float b, float c) { return fmaf(a, b, c); }
WM_VARIANT_AS(ffma, fused)
