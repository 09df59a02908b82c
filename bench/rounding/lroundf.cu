#include "by_bits.cuh"

WM_BENCHMARK("Round a float to long, ties away from zero")
WM_OPERANDS("x")
WM_DOMAIN("x=-2^63..0x1.fffffep62")
WM_OUT_OF_RANGE("nan; 1e19; -1e19")
WM_TIMED_DOMAIN("x=-1000..1000")
WM_REFERENCE(rounding_llroundf)
WM_GPU_REFERENCE(integer_by_bits<Away, long>)
WM_VECTOR("0.49999997 -> 0")
WM_VECTOR("8388609 -> 8388609")
WM_VECTOR("-0.5 -> -1")
WM_VECTOR("2.5 -> 3")

__device__ long builtin(float x) { return lroundf(x); }
WM_VARIANT(builtin)

// A sum that is rounded toward zero cannot reach a whole number too soon.
__device__ long add_rz(float x) { return __float2ll_rz(__fadd_rz(x, copysignf(0.5f, x))); }
WM_VARIANT(add_rz)
