#include <warpmark.cuh>

WM_BENCHMARK("Round a double to long, ties to even")
WM_OPERANDS("x")
WM_DOMAIN("x=-2^63..0x1.fffffffffffffp62")
WM_OUT_OF_RANGE("nan; 1e19; -1e19")
WM_TIMED_DOMAIN("x=-1000..1000")
WM_REFERENCE(rounding_llrint)
WM_VECTOR("0.5 -> 0")
WM_VECTOR("1.5 -> 2")
WM_VECTOR("-2.5 -> -2")

__device__ long builtin(double x) { return lrint(x); }
WM_VARIANT(builtin)
WM_MISFOLDED(builtin, "ptxas rounds the literal 0.5000000000000001 to 0")
