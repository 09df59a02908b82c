#include "directed.cuh"

WM_BENCHMARK("Convert a double to float, in each direction")
WM_OPERANDS("x")
WM_REFERENCE(rounding_double2float)
WM_VECTOR_IF(mode == rn, "1e300 -> inf")
WM_VECTOR_IF(mode == rz, "1e300 -> 0x1.fffffep127")
WM_VECTOR_IF(mode == ru, "1e300 -> inf")
WM_VECTOR_IF(mode == rd, "1e300 -> 0x1.fffffep127")
WM_VECTOR_IF(mode == rn, "0x1.000003p0 -> 0x1.000004p0")
WM_VECTOR_IF(mode == rn, "0x1p-150 -> 0")

__device__ float builtin(double x) { return DIRECTED(__double2float, x); }
WM_VARIANT(builtin)
