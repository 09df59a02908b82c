#include "directed.cuh"

WM_BENCHMARK("Take the reciprocal, rounding in each direction")
WM_TYPE_PARAM(type, float, double)
WM_REFERENCE(rounding_reciprocal)
WM_VECTOR("-0 -> -inf")

// A double has over twice a float's digits, so rounding twice does no harm.
__device__ type by_double(type a) { return DIRECTED(__double2float, DIRECTED(__drcp, a)); }
WM_GPU_REFERENCE_IF(sizeof(type) == sizeof(float), by_double)

__device__ float directed(float a) { return DIRECTED(__frcp, a); }
__device__ double directed(double a) { return DIRECTED(__drcp, a); }
__device__ type builtin(type a) { return directed(a); }
WM_VARIANT(builtin)
