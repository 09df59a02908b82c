#include <warpmark.cuh>

WM_OPERANDS("x")
WM_REFERENCE(round_away)

// Wrong for one float, which no sample holds. Only the sweep can find it, and the CPU must then blame this one.
__device__ float first_but_wrong(float x) { return __float_as_uint(x) == 0x42f6e979 ? 0 : roundf(x); }
WM_VARIANT(first_but_wrong)

__device__ float right(float x) { return roundf(x); }
WM_VARIANT(right)

__device__ float to_even(float x) { return rintf(x); }
WM_VARIANT(to_even)

__device__ float floor_half(float x) { return floorf(x + 0.5f); }
WM_VARIANT(floor_half)

WM_VARIANT_AS(floor_half_in_range, floor_half)
WM_EXACT_ON(floor_half_in_range, "x=0.5..4194304")

__device__ float positive_zero(float x) { return roundf(x) + 0.0f; }
WM_VARIANT(positive_zero)
