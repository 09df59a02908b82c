#include "bounds.cuh"

WM_BENCHMARK("Reciprocal square root of a float")
WM_OPERANDS("x")
WM_REFERENCE(fastmath_rsqrt)
WM_VECTOR("-0 -> -inf")
WM_VECTOR("-1 -> nan")

__device__ double exact(double x) { return rsqrt(x); }
WM_EXACT_VALUE(exact)

__device__ float standard(float x) { return rsqrtf(x); }
WM_VARIANT(standard)
WM_BOUND(standard, "2 ULP", wm::ulps<2>)

// This intrinsic is the slow one: it is correctly rounded.
__device__ float intrinsic(float x) { return __frsqrt_rn(x); }
WM_VARIANT(intrinsic)

__device__ float quotient(float x) { return 1 / sqrtf(x); }
WM_VARIANT(quotient)
WM_BOUND(quotient, "none is documented", wm::no_bound)

__device__ float fast_math(float x) { return rsqrtf(x); }
WM_VARIANT(fast_math)
WM_FLAGS(fast_math, FAST_MATH)
WM_BOUND(fast_math, "2 ULP" UNLESS_FLUSHED, flushed_ulps<2>)
