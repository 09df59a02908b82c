#include "directed.cuh"

WM_BENCHMARK("Convert a double to int, in each direction")
WM_OPERANDS("x")
WM_DOMAIN("x=-2^31..2147483647")
WM_OUT_OF_RANGE("nan; 3e9; -3e9")
WM_REFERENCE(rounding_double2int)
WM_VECTOR_IF(mode == rn, "-2.5 -> -2")
WM_VECTOR_IF(mode == rz, "-2.5 -> -2")
WM_VECTOR_IF(mode == ru, "-2.5 -> -2")
WM_VECTOR_IF(mode == rd, "-2.5 -> -3")

__device__ int builtin(double x) { return DIRECTED(__double2int, x); }
WM_VARIANT(builtin)
WM_MISFOLDED(builtin, "ptxas rounds the literal 0.5000000000000001 to 0")

// Added to 1.5 * 2^52, the whole number is the low word.
__device__ int magic(double x) { return __double2loint(DIRECTED(__dadd, x, 6755399441055744.0)); }
WM_VARIANT(magic)
WM_SKIP_IF(magic, mode == rz, "the sum is positive, so a negative x would round down")
