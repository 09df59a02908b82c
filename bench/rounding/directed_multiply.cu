#include "directed.cuh"

WM_BENCHMARK("Multiply, rounding in each direction")
WM_TYPE_PARAM(type, float, double)
WM_REFERENCE(rounding_multiply)
WM_VECTOR("0, inf -> nan")

__device__ float directed(float a, float b) { return DIRECTED(__fmul, a, b); }
__device__ double directed(double a, double b) { return DIRECTED(__dmul, a, b); }
__device__ type builtin(type a, type b) { return directed(a, b); }
WM_VARIANT(builtin)
