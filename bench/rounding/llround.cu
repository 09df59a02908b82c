#include <warpmark.cuh>

WM_BENCHMARK("Round a double to long long, ties away from zero")
WM_OPERANDS("x")
WM_DOMAIN("x=-2^63..0x1.fffffffffffffp62")
WM_OUT_OF_RANGE("nan; 1e19; -1e19")
WM_TIMED_DOMAIN("x=-1000..1000")
WM_REFERENCE(rounding_llround)
WM_VECTOR("0.49999999999999994 -> 0")
WM_VECTOR("4503599627370497 -> 4503599627370497")
WM_VECTOR("-0.5 -> -1")
WM_VECTOR("2.5 -> 3")

__device__ long long builtin(double x) { return llround(x); }
WM_VARIANT(builtin)

// A sum that is rounded toward zero cannot reach a whole number too soon.
__device__ long long add_rz(double x) { return __double2ll_rz(__dadd_rz(x, copysign(0.5, x))); }
WM_VARIANT(add_rz)
