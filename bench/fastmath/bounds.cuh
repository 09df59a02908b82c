// The bounds in this family are those of the CUDA Programming Guide's appendix on mathematical functions, 2026
// edition. NVIDIA derives them from tests, and does not guarantee them.
#pragma once
#include <warpmark.cuh>

constexpr double LEAST_NORMAL = 1.1754943508222875e-38, PI = 3.141592653589793;

#define FAST_MATH "--use_fast_math"
#define UNLESS_FLUSHED ", but for subnormals, which are flushed"

__device__ bool is_subnormal(double x) { return x != 0 && fabs(x) < LEAST_NORMAL; }

// A result that errs toward zero is flushed from a little above the subnormals.
__device__ WmTolerance unless_flushed(WmTolerance bound, double exact, double x, double y = 0) {
    return is_subnormal(exact / 1.0001) || is_subnormal(x) || is_subnormal(y) ? wm::no_bound() : bound;
}

template <int Ulps> __device__ WmTolerance flushed_ulps(double exact, double x) {
    return unless_flushed({Ulps}, exact, x);
}

#define NEAR_ZERO "2^-21.41 absolute on [-pi, pi]"
template <class Exact> __device__ WmTolerance near_zero(Exact, double x) {
    return fabs(x) <= PI ? WmTolerance{0, exp2(-21.41)} : wm::no_bound();
}
