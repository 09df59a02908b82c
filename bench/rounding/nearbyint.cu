#include <warpmark.cuh>

WM_BENCHMARK("Round a double as rint does, by its other name")
WM_OPERANDS("x")
WM_TIMED_DOMAIN("x=-1000..1000")
WM_REFERENCE(rounding_nearbyint)
WM_VECTOR("2.5 -> 2")
WM_VECTOR("-0.5 -> -0")

__device__ double builtin(double x) { return nearbyint(x); }
WM_VARIANT(builtin)
