#include "bounds.cuh"

WM_BENCHMARK("2 to the power of a float")
WM_OPERANDS("x")
WM_TIMED_DOMAIN("x=-120..120")
WM_REFERENCE(fastmath_exp2)
WM_VECTOR("0 -> 1")
WM_VECTOR("-inf -> 0")

__device__ double exact(double x) { return exp2(x); }
WM_EXACT_VALUE(exact)

__device__ float standard(float x) { return exp2f(x); }
WM_VARIANT(standard)
WM_BOUND(standard, "2 ULP", wm::ulps<2>)

// CUDA C has no name for the bare instruction.
__device__ float intrinsic(float x) {
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}
WM_VARIANT(intrinsic)
WM_BOUND(intrinsic, "2 ULP" UNLESS_FLUSHED, flushed_ulps<2>)

__device__ float fast_math(float x) { return exp2f(x); }
WM_VARIANT(fast_math)
WM_FLAGS(fast_math, FAST_MATH)
WM_BOUND(fast_math, "2 ULP" UNLESS_FLUSHED, flushed_ulps<2>)
