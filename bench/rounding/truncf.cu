#include "by_bits.cuh"

WM_BENCHMARK("Round a float toward zero")
WM_OPERANDS("x")
WM_TIMED_DOMAIN("x=-1000..1000")
WM_REFERENCE(rounding_truncf)
WM_GPU_REFERENCE(whole_by_bits<ToZero>)
WM_VECTOR("-0.75 -> -0")
WM_VECTOR("2.75 -> 2")

__device__ float builtin(float x) { return truncf(x); }
WM_VARIANT(builtin)

// The product with 2^-149 is rounded to a whole number of last places; see rintf.cu.
__device__ float subnormal(float x) {
    asm("mul.rz.f32 %0, %0, 0f00000001;"
        "mul.rn.f32 %0, %0, 0f7f000000;"
        "mul.rn.f32 %0, %0, 0f4a800000;"
        : "+f"(x));
    return x;
}
WM_VARIANT(subnormal)
