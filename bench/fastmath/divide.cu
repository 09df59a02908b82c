#include "bounds.cuh"

WM_BENCHMARK("Divide two floats")
WM_OPERANDS("x, y")
WM_REFERENCE(fastmath_div)
WM_VECTOR("6, 2 -> 3")

__device__ double exact(double x, double y) { return x / y; }
WM_EXACT_VALUE(exact)

__device__ float standard(float x, float y) { return x / y; }
WM_VARIANT(standard)

__device__ float intrinsic(float x, float y) { return __fdividef(x, y); }
WM_VARIANT(intrinsic)

#define DOCUMENTED "2 ULP for |y| from 2^-126 to 2^126"
__device__ WmTolerance documented(double, double, double y) {
    return fabs(y) >= LEAST_NORMAL && fabs(y) <= 1 / LEAST_NORMAL ? WmTolerance{2} : wm::no_bound();
}
WM_BOUND(intrinsic, DOCUMENTED, documented)

__device__ float fast_math(float x, float y) { return x / y; }
WM_VARIANT(fast_math)
WM_FLAGS(fast_math, FAST_MATH)

__device__ WmTolerance flushed(double exact, double x, double y) {
    return unless_flushed(documented(exact, x, y), exact, x, y);
}
WM_BOUND(fast_math, DOCUMENTED UNLESS_FLUSHED, flushed)
