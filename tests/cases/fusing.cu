// One multiply and add, fused or not. Two of the variants have a fault besides.
#include <warpmark.cuh>

#ifndef NO_REFERENCE
WM_REFERENCE(multiply_add)
#endif

__device__ float apart(float a, float b, float c) { return __fadd_rn(__fmul_rn(a, b), c); }
WM_VARIANT(apart)

__device__ float free_to_fuse(float a, float b, float c) { return a * b + c; }
WM_VARIANT(free_to_fuse)

__device__ float off_at_a_point(float a, float b, float c) { return a == 0.1f ? c : a * b + c; }
WM_VARIANT(off_at_a_point)

// It writes its output before it has read its last input.
__device__ float clobbers(float a, float b, float c) {
    float sum;
    asm("mul.f32 %0, %1, %2; add.f32 %0, %0, %3;" : "=f"(sum) : "f"(a), "f"(b), "f"(c));
    return sum;
}
WM_VARIANT(clobbers)
