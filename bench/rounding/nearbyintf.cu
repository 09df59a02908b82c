#include "by_bits.cuh"

WM_BENCHMARK("Round a float as rint does, by its other name")
WM_OPERANDS("x")
WM_TIMED_DOMAIN("x=-1000..1000")
WM_REFERENCE(rounding_nearbyintf)
WM_GPU_REFERENCE(whole_by_bits<Even>)
WM_VECTOR("2.5 -> 2")
WM_VECTOR("-0.5 -> -0")

__device__ float builtin(float x) { return nearbyintf(x); }
WM_VARIANT(builtin)
