#include "bounds.cuh"

WM_BENCHMARK("Decimal logarithm of a float")
WM_OPERANDS("x")
WM_TIMED_DOMAIN("x=2..100")
WM_REFERENCE(fastmath_log10)
WM_VECTOR("0 -> -inf")
WM_VECTOR("-1 -> nan")

__device__ double exact(double x) { return log10(x); }
WM_EXACT_VALUE(exact)

__device__ float standard(float x) { return log10f(x); }
WM_VARIANT(standard)
WM_BOUND(standard, "2 ULP", wm::ulps<2>)

__device__ float intrinsic(float x) { return __log10f(x); }
WM_VARIANT(intrinsic)

#define DOCUMENTED "2^-24 absolute on [0.5, 2], elsewhere 3 ULP"
__device__ WmTolerance documented(double, double x) {
    return x >= 0.5 && x <= 2 ? WmTolerance{0, exp2(-24.0)} : WmTolerance{3};
}
WM_BOUND(intrinsic, DOCUMENTED, documented)

__device__ float fast_math(float x) { return log10f(x); }
WM_VARIANT(fast_math)
WM_FLAGS(fast_math, FAST_MATH)

__device__ WmTolerance flushed(double exact, double x) {
    return unless_flushed(documented(exact, x), exact, x);
}
WM_BOUND(fast_math, DOCUMENTED UNLESS_FLUSHED, flushed)
