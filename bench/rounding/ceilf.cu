#include "by_bits.cuh"

WM_BENCHMARK("Round a float up")
WM_OPERANDS("x")
WM_TIMED_DOMAIN("x=-1000..1000")
WM_REFERENCE(rounding_ceilf)
WM_GPU_REFERENCE(whole_by_bits<Up>)
WM_VECTOR("-0.5 -> -0")
WM_VECTOR("1e-45 -> 1")

__device__ float builtin(float x) { return ceilf(x); }
WM_VARIANT(builtin)

// The product with 2^-149 is rounded to a whole number of last places; see rintf.cu.
__device__ float subnormal(float x) {
    asm("mul.rp.f32 %0, %0, 0f00000001;"
        "mul.rn.f32 %0, %0, 0f7f000000;"
        "mul.rn.f32 %0, %0, 0f4a800000;"
        : "+f"(x));
    return x;
}
WM_VARIANT(subnormal)
