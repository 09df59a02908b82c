#include "bounds.cuh"

WM_BENCHMARK("Cosine of a float")
WM_OPERANDS("x")
WM_TIMED_DOMAIN("x=-3.14159..3.14159")
WM_REFERENCE(fastmath_cos)
WM_VECTOR("inf -> nan")

__device__ double exact(double x) { return cos(x); }
WM_EXACT_VALUE(exact)

__device__ float standard(float x) { return cosf(x); }
WM_VARIANT(standard)
WM_BOUND(standard, "2 ULP", wm::ulps<2>)

__device__ float intrinsic(float x) { return __cosf(x); }
WM_VARIANT(intrinsic)
WM_BOUND(intrinsic, NEAR_ZERO, near_zero)

__device__ float fast_math(float x) { return cosf(x); }
WM_VARIANT(fast_math)
WM_FLAGS(fast_math, FAST_MATH)
WM_BOUND(fast_math, NEAR_ZERO, near_zero)
