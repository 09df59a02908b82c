#include "by_bits.cuh"

WM_BENCHMARK("Round a float down")
WM_OPERANDS("x")
WM_TIMED_DOMAIN("x=-1000..1000")
WM_REFERENCE(rounding_floorf)
WM_GPU_REFERENCE(whole_by_bits<Down>)
WM_VECTOR("-0 -> -0")
WM_VECTOR("-1e-45 -> -1")

__device__ float builtin(float x) { return floorf(x); }
WM_VARIANT(builtin)

// The product with 2^-149 is rounded to a whole number of last places; see rintf.cu.
__device__ float subnormal(float x) {
    asm("mul.rm.f32 %0, %0, 0f00000001;"
        "mul.rn.f32 %0, %0, 0f7f000000;"
        "mul.rn.f32 %0, %0, 0f4a800000;"
        : "+f"(x));
    return x;
}
WM_VARIANT(subnormal)

// From 2^23 on, a float has no room for a fraction.
__device__ float magic(float x) { return __fadd_rn(__fadd_rd(x, 8388608.0f), -8388608.0f); }
WM_VARIANT(magic)
WM_EXACT_ON(magic, "x=0..2^23")
