#include "directed.cuh"

WM_BENCHMARK("Convert an int to float, in each direction")
WM_OPERANDS("x")
WM_REFERENCE(rounding_int2float)
WM_VECTOR_IF(mode == rn, "-16777219 -> -16777220")
WM_VECTOR_IF(mode == rz, "-16777219 -> -16777218")
WM_VECTOR_IF(mode == ru, "-16777219 -> -16777218")
WM_VECTOR_IF(mode == rd, "-16777219 -> -16777220")

__device__ float by_double(int x) { return DIRECTED(__double2float, double(x)); }
WM_GPU_REFERENCE(by_double)

__device__ float builtin(int x) { return DIRECTED(__int2float, x); }
WM_VARIANT(builtin)
