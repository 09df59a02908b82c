#include "directed.cuh"

WM_BENCHMARK("Multiply and add, rounding in each direction")
WM_TYPE_PARAM(type, float, double)
WM_REFERENCE(rounding_fma)
WM_VECTOR_IF(mode == rd, "2, 3, -6 -> -0")

__device__ float directed(float a, float b, float c) { return DIRECTED(__fmaf, a, b, c); }
__device__ double directed(double a, double b, double c) { return DIRECTED(__fma, a, b, c); }
__device__ type builtin(type a, type b, type c) { return directed(a, b, c); }
WM_VARIANT(builtin)
