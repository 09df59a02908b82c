#include "directed.cuh"

WM_BENCHMARK("Take the square root, rounding in each direction")
WM_TYPE_PARAM(type, float, double)
WM_REFERENCE(rounding_sqrt)
WM_VECTOR("-0 -> -0")
WM_VECTOR("-1 -> nan")

// A double has over twice a float's digits, so rounding twice does no harm.
__device__ type by_double(type a) { return DIRECTED(__double2float, DIRECTED(__dsqrt, a)); }
WM_GPU_REFERENCE_IF(sizeof(type) == sizeof(float), by_double)

__device__ float directed(float a) { return DIRECTED(__fsqrt, a); }
__device__ double directed(double a) { return DIRECTED(__dsqrt, a); }
__device__ type builtin(type a) { return directed(a); }
WM_VARIANT(builtin)
