#include "directed.cuh"

WM_BENCHMARK("Add, rounding in each direction")
WM_TYPE_PARAM(type, float, double)
WM_REFERENCE(rounding_add)
WM_VECTOR_IF(mode == rd, "1, -1 -> -0")
WM_VECTOR_IF(mode != rd, "1, -1 -> 0")

__device__ float directed(float a, float b) { return DIRECTED(__fadd, a, b); }
__device__ double directed(double a, double b) { return DIRECTED(__dadd, a, b); }
__device__ type builtin(type a, type b) { return directed(a, b); }
WM_VARIANT(builtin)
