#include <warpmark.cuh>

WM_BENCHMARK("Round a float to the nearest integer: roundf against rintf")
WM_OPERANDS("x")
WM_REFERENCE(rounding_roundf)
WM_VECTOR("0.49999997 -> 0")
WM_VECTOR("8388609 -> 8388609")
WM_VECTOR("1.5 -> 2")

__device__ float round_away(float x) { return roundf(x); }
WM_VARIANT_AS(roundf, round_away)
WM_OWN_VECTOR(roundf, "2.5 -> 3")
WM_OWN_VECTOR(roundf, "-0.5 -> -1")

// Not the same function: it breaks a tie toward the even neighbour.
__device__ float round_even(float x) { return rintf(x); }
WM_VARIANT_AS(rintf, round_even)
WM_OWN_REFERENCE(rintf, rounding_rintf)
WM_OWN_VECTOR(rintf, "2.5 -> 2")
WM_OWN_VECTOR(rintf, "0.5 -> 0")
