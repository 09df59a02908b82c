#include "bounds.cuh"

WM_BENCHMARK("Tangent of a float")
WM_OPERANDS("x")
WM_TIMED_DOMAIN("x=0.1..1.5")
WM_REFERENCE(fastmath_tan)
WM_VECTOR("inf -> nan")

__device__ double exact(double x) { return tan(x); }
WM_EXACT_VALUE(exact)

__device__ float standard(float x) { return tanf(x); }
WM_VARIANT(standard)
WM_BOUND(standard, "4 ULP", wm::ulps<4>)

__device__ float intrinsic(float x) { return __tanf(x); }
WM_VARIANT(intrinsic)
WM_BOUND(intrinsic, "none is documented", wm::no_bound)

__device__ float fast_math(float x) { return tanf(x); }
WM_VARIANT(fast_math)
WM_FLAGS(fast_math, FAST_MATH)
WM_BOUND(fast_math, "none is documented", wm::no_bound)
