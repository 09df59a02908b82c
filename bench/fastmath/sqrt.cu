#include "bounds.cuh"

WM_BENCHMARK("Square root of a float")
WM_OPERANDS("x")
WM_REFERENCE(fastmath_sqrt)
WM_VECTOR("-0 -> -0")
WM_VECTOR("-1 -> nan")

__device__ double exact(double x) { return sqrt(x); }
WM_EXACT_VALUE(exact)

__device__ float standard(float x) { return sqrtf(x); }
WM_VARIANT(standard)

// CUDA C has no name for it. This is what -prec-sqrt=false gives.
__device__ float intrinsic(float x) {
    asm("sqrt.approx.f32 %0, %0;" : "+f"(x));
    return x;
}
WM_VARIANT(intrinsic)
WM_BOUND(intrinsic, "1 ULP", wm::ulps<1>)

__device__ float fast_math(float x) { return sqrtf(x); }
WM_VARIANT(fast_math)
WM_FLAGS(fast_math, FAST_MATH)
WM_BOUND(fast_math, "1 ULP" UNLESS_FLUSHED, flushed_ulps<1>)
