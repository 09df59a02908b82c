#include "by_bits.cuh"

WM_BENCHMARK("Round a float to the nearest whole number, ties away from zero")
WM_OPERANDS("x")
WM_TIMED_DOMAIN("x=-1000..1000")
WM_REFERENCE(rounding_roundf)
WM_GPU_REFERENCE(whole_by_bits<Away>)
WM_VECTOR("0.49999997 -> 0")
WM_VECTOR("8388609 -> 8388609")
WM_VECTOR("-0.5 -> -1")
WM_VECTOR("2.5 -> 3")

__device__ float builtin(float x) { return roundf(x); }
WM_VARIANT(builtin)

// A sum that is rounded toward zero cannot reach a whole number too soon. The rest is truncf.cu's.
__device__ float subnormal(float x) {
    x = __fadd_rz(x, copysignf(0.5f, x));
    asm("mul.rz.f32 %0, %0, 0f00000001;"
        "mul.rn.f32 %0, %0, 0f7f000000;"
        "mul.rn.f32 %0, %0, 0f4a800000;"
        : "+f"(x));
    return x;
}
WM_VARIANT(subnormal)

// From 2^23 on, a float has no room for a fraction.
__device__ float magic(float x) { return __fadd_rn(__fadd_rz(__fadd_rz(x, 0.5f), 8388608.0f), -8388608.0f); }
WM_VARIANT(magic)
WM_EXACT_ON(magic, "x=0..2^23")

__device__ float floor_half(float x) { return floorf(x + 0.5f); }
WM_VARIANT(floor_half)
WM_KNOWN_WRONG(floor_half, "the sum rounds, negative ties go up, and a negative zero is lost")
