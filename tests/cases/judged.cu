// A lone variant, wrong on one float, which only its GPU reference can show.
#include <warpmark.cuh>

WM_OPERANDS("x")
WM_REFERENCE(negated)
WM_OUT_OF_RANGE("inf")

__device__ float right(float x) { return -x; }
__device__ float flawed(float x) { return x == 123.456f ? 0 : -x; }

#ifdef BAD_JUDGE
WM_GPU_REFERENCE(flawed)
WM_VARIANT_AS(only, right)
#else
WM_GPU_REFERENCE(right)
WM_VARIANT_AS(only, flawed)
#endif
