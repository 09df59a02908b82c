#include "directed.cuh"

WM_BENCHMARK("Convert a float to int, in each direction")
WM_OPERANDS("x")
WM_DOMAIN("x=-2^31..2147483520")
WM_OUT_OF_RANGE("nan; 3e9; -3e9")
WM_REFERENCE(rounding_float2int)
WM_GPU_REFERENCE(integer_by_bits<mode, int>)
WM_VECTOR_IF(mode == rn, "-2.5 -> -2")
WM_VECTOR_IF(mode == rz, "-2.5 -> -2")
WM_VECTOR_IF(mode == ru, "-2.5 -> -2")
WM_VECTOR_IF(mode == rd, "-2.5 -> -3")

__device__ int builtin(float x) { return DIRECTED(__float2int, x); }
WM_VARIANT(builtin)

// Added to 1.5 * 2^23, the whole number stands in the low bits.
__device__ int magic(float x) { return __float_as_int(DIRECTED(__fadd, x, 12582912.0f)) - 0x4b400000; }
WM_VARIANT(magic)
WM_MISFOLDED(magic, "up to CUDA 12.9, the sum with a literal -0.5 comes out one too low")
WM_EXACT_ON(magic, "x=-2^22..2^22")
WM_SKIP_IF(magic, mode == rz, "the sum is positive, so a negative x would round down")
