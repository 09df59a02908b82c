#include "directed.cuh"

WM_BENCHMARK("Convert a double to long long, in each direction")
WM_OPERANDS("x")
WM_DOMAIN("x=-2^63..0x1.fffffffffffffp62")
WM_OUT_OF_RANGE("nan; 1e19; -1e19")
WM_REFERENCE(rounding_double2ll)
WM_VECTOR_IF(mode == rn, "-2.5 -> -2")
WM_VECTOR_IF(mode == rz, "-2.5 -> -2")
WM_VECTOR_IF(mode == ru, "-2.5 -> -2")
WM_VECTOR_IF(mode == rd, "-2.5 -> -3")

__device__ long long builtin(double x) { return DIRECTED(__double2ll, x); }
WM_VARIANT(builtin)
WM_MISFOLDED(builtin, "ptxas rounds the literal 0.5000000000000001 to 0")
