#include "bounds.cuh"

WM_BENCHMARK("A float to the power of a float")
WM_OPERANDS("x, y")
WM_TIMED_DOMAIN("x=0.1..10, y=-5..5")
WM_REFERENCE(fastmath_pow)
WM_VECTOR("2, 0 -> 1")

__device__ double exact(double x, double y) { return pow(x, y); }
WM_EXACT_VALUE(exact)

__device__ float standard(float x, float y) { return powf(x, y); }
WM_VARIANT(standard)
WM_BOUND(standard, "4 ULP", wm::ulps<4>)

__device__ float intrinsic(float x, float y) { return __powf(x, y); }
WM_VARIANT(intrinsic)
WM_BOUND(intrinsic, "none is documented", wm::no_bound)

__device__ float fast_math(float x, float y) { return powf(x, y); }
WM_VARIANT(fast_math)
WM_FLAGS(fast_math, FAST_MATH)
WM_BOUND(fast_math, "none is documented", wm::no_bound)
