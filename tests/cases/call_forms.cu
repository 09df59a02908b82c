// Faults that only one way of calling shows.
#include <stdint.h>
#include <warpmark.cuh>

WM_REFERENCE(multiply_high)
WM_VECTOR("0, -1 -> 0")

__device__ int64_t right(int64_t a, int64_t b) { return __mul64hi(a, b); }
WM_VARIANT(right)

// It writes its output before it has read its inputs.
__device__ int64_t clobbers(int64_t a, int64_t b) {
    int64_t high;
    asm("mov.s64 %0, 0; mad.hi.s64 %0, %1, %2, %0;" : "=l"(high) : "l"(a), "l"(b));
    return high;
}
WM_VARIANT(clobbers)

// A signed product whose correction goes wrong for 0 and -1 alone.
__device__ int64_t zero_by_minus_one(int64_t a, int64_t b) { return __mul64hi(a, b) - (a == 0 && b == -1); }
WM_VARIANT(zero_by_minus_one)

// Wrong when ordinary-looking operands give a low half of all ones: once in 2^64 random inputs.
__device__ int64_t rare_carry(int64_t a, int64_t b) {
    uint64_t low = uint64_t(a) * uint64_t(b);
    return __mul64hi(a, b) - (low == ~0ull && __popcll(a ^ a << 1) > 20);
}
WM_VARIANT(rare_carry)
