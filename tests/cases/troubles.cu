// For the fake driver, which reads the trouble from a variant's name.
#include <warpmark.cuh>

WM_OPERANDS("x")

__device__ unsigned rotate(unsigned x) { return x << 5 | x >> 27; }
WM_VARIANT_AS(first, rotate)
WM_VARIANT_AS(faults, rotate)
WM_VARIANT_AS(hangs, rotate)
WM_VARIANT_AS(dies, rotate)
WM_VARIANT_AS(lies, rotate)
WM_VARIANT_AS(last, rotate)
