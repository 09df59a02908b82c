#include "bounds.cuh"

WM_BENCHMARK("10 to the power of a float")
WM_OPERANDS("x")
WM_TIMED_DOMAIN("x=-35..35")
WM_REFERENCE(fastmath_exp10)
WM_VECTOR("0 -> 1")
WM_VECTOR("-inf -> 0")

__device__ double exact(double x) { return exp10(x); }
WM_EXACT_VALUE(exact)

__device__ float standard(float x) { return exp10f(x); }
WM_VARIANT(standard)
WM_BOUND(standard, "2 ULP", wm::ulps<2>)

__device__ float intrinsic(float x) { return __exp10f(x); }
WM_VARIANT(intrinsic)

#define DOCUMENTED "2 + floor(|2.97 x|) ULP"
__device__ WmTolerance documented(double, double x) { return {2 + floor(fabs(2.97 * x))}; }
WM_BOUND(intrinsic, DOCUMENTED, documented)

__device__ float fast_math(float x) { return exp10f(x); }
WM_VARIANT(fast_math)
WM_FLAGS(fast_math, FAST_MATH)

__device__ WmTolerance flushed(double exact, double x) {
    return unless_flushed(documented(exact, x), exact, x);
}
WM_BOUND(fast_math, DOCUMENTED UNLESS_FLUSHED, flushed)
