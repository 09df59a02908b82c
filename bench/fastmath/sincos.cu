#include "bounds.cuh"

WM_BENCHMARK("Sine and cosine of a float")
WM_OPERANDS("x")
WM_TIMED_DOMAIN("x=-3.14159..3.14159")
WM_REFERENCE(fastmath_sincos)
WM_VECTOR("inf -> {nan, nan}")

template <class Real> struct Pair { Real sine, cosine; };

__device__ Pair<double> exact(double x) {
    Pair<double> both;
    sincos(x, &both.sine, &both.cosine);
    return both;
}
WM_EXACT_VALUE(exact)

__device__ Pair<float> standard(float x) {
    Pair<float> both;
    sincosf(x, &both.sine, &both.cosine);
    return both;
}
WM_VARIANT(standard)
WM_BOUND(standard, "2 ULP", wm::ulps<2>)

__device__ Pair<float> intrinsic(float x) {
    Pair<float> both;
    __sincosf(x, &both.sine, &both.cosine);
    return both;
}
WM_VARIANT(intrinsic)
WM_BOUND(intrinsic, NEAR_ZERO, near_zero)

__device__ Pair<float> fast_math(float x) { return standard(x); }
WM_VARIANT(fast_math)
WM_FLAGS(fast_math, FAST_MATH)
WM_BOUND(fast_math, NEAR_ZERO, near_zero)
