#include "directed.cuh"

WM_BENCHMARK("Divide, rounding in each direction")
WM_TYPE_PARAM(type, float, double)
WM_REFERENCE(rounding_divide)
WM_VECTOR("1, -0 -> -inf")

__device__ float directed(float a, float b) { return DIRECTED(__fdiv, a, b); }
__device__ double directed(double a, double b) { return DIRECTED(__ddiv, a, b); }
__device__ type builtin(type a, type b) { return directed(a, b); }
WM_VARIANT(builtin)
