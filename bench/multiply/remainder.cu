#include "divide.cuh"

WM_BENCHMARK("Remainder by a divisor known only at run time")
WM_OPERANDS("n, d")
WM_REFERENCE(multiply_remainder)
WM_TYPE_PARAM(type, uint64_t, uint32_t)
WM_DOMAIN("d=1..-1")
WM_TIMED_DOMAIN("d=1000..1000000")
WM_FIXED("d")

__device__ type percent(type n, type d) { return n % d; }
WM_VARIANT(percent)

// With the largest value over d as the reciprocal, the quotient is right or 1 too small.
struct Divisor {
    type value, reciprocal;
};
__device__ auto invert(type n, type d) { return wm::operands(n, Divisor{d, type(~type(0) / d)}); }
__device__ type reciprocal(type n, Divisor d) {
    type quotient = sizeof(type) == 8 ? __umul64hi(n, d.reciprocal) : __umulhi(n, d.reciprocal);
    return reduced_once<type>(n - quotient * d.value, d.value);
}
WM_VARIANT(reciprocal)
WM_PREPARE(reciprocal, invert)
