#include "by_bits.cuh"

WM_BENCHMARK("Round a float to the nearest whole number, ties to even")
WM_OPERANDS("x")
WM_TIMED_DOMAIN("x=-1000..1000")
WM_REFERENCE(rounding_rintf)
WM_GPU_REFERENCE(whole_by_bits<Even>)
WM_VECTOR("0.5 -> 0")
WM_VECTOR("1.5 -> 2")
WM_VECTOR("2.5 -> 2")
WM_VECTOR("-0.5 -> -0")
WM_VECTOR("8388609 -> 8388609")

__device__ float builtin(float x) { return rintf(x); }
WM_VARIANT(builtin)

// Times 2^-149, a whole number is the last place of a subnormal, so the multiplier does the rounding. Two
// exact products scale it back. As PTX it holds under -ftz too.
__device__ float subnormal(float x) {
    asm("mul.rn.f32 %0, %0, 0f00000001;"
        "mul.rn.f32 %0, %0, 0f7f000000;"
        "mul.rn.f32 %0, %0, 0f4a800000;"
        : "+f"(x));
    return x;
}
WM_VARIANT(subnormal)

// The magic number, switched off where x is whole already.
__device__ float two_fma(float x) {
    float small = fabsf(x) < 8388608.0f;
    return copysignf(__fmaf_rn(small, -8388608.0f, __fmaf_rn(small, 8388608.0f, fabsf(x))), x);
}
WM_VARIANT(two_fma)

// From 2^23 on, a float has no room for a fraction.
__device__ float magic(float x) { return __fadd_rn(__fadd_rn(x, 8388608.0f), -8388608.0f); }
WM_VARIANT(magic)
WM_EXACT_ON(magic, "x=0..2^23")
