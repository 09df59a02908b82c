#include "by_bits.cuh"

WM_BENCHMARK("Round a float to long long, ties to even")
WM_OPERANDS("x")
WM_DOMAIN("x=-2^63..0x1.fffffep62")
WM_OUT_OF_RANGE("nan; 1e19; -1e19")
WM_TIMED_DOMAIN("x=-1000..1000")
WM_REFERENCE(rounding_llrintf)
WM_GPU_REFERENCE(integer_by_bits<Even, long long>)
WM_VECTOR("0.5 -> 0")
WM_VECTOR("1.5 -> 2")
WM_VECTOR("-2.5 -> -2")

__device__ long long builtin(float x) { return llrintf(x); }
WM_VARIANT(builtin)

// Added to 1.5 * 2^23, the whole number stands in the low bits.
__device__ long long magic(float x) { return __float_as_int(__fadd_rn(x, 12582912.0f)) - 0x4b400000; }
WM_VARIANT(magic)
WM_MISFOLDED(magic, "up to CUDA 12.9, the sum with a literal -0.5 comes out one too low")
WM_EXACT_ON(magic, "x=-2^22..2^22")
