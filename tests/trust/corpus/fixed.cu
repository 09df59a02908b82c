#include <stdint.h>
#include <warpmark.cuh>

WM_BENCHMARK("Saturating unsigned add")
__device__ uint64_t add_saturated(uint64_t a, uint64_t b) {
    uint64_t sum = a + b;
    return sum < a ? 0xffffffffffffffffull : sum;
}
WM_VARIANT(add_saturated)

WM_BENCHMARK("Saturating signed subtract")
WM_REFERENCE(subtract_saturated)
__device__ int64_t subtract_saturated(int64_t a, int64_t b) {
    int64_t difference = uint64_t(a) - uint64_t(b);
    if (((a ^ b) & (a ^ difference)) < 0)
        return a < 0 ? INT64_MIN : INT64_MAX;
    return difference;
}
WM_VARIANT(subtract_saturated)

WM_BENCHMARK("Whether a count of elements fits in 48 bits of address")
__device__ bool size_fits(uint64_t count, uint32_t size) {
    return __umul64hi(count, size) == 0 && count * size <= 1ull << 48;
}
WM_VARIANT(size_fits)

WM_BENCHMARK("Q15 multiply-accumulate, rounded and saturated")
__device__ int16_t q15_accumulate(int16_t sum, int16_t a, int16_t b) {
    int product = (a * b + 0x4000) >> 15;
    return max(-32768, min(32767, sum + product));
}
WM_VARIANT(q15_accumulate)

WM_BENCHMARK("Q16.16 multiply, rounded and saturated")
WM_REFERENCE(q16_multiply)
__device__ int32_t q16_multiply(int32_t a, int32_t b) {
    int64_t product = (int64_t(a) * b + 32768) >> 16;
    if (product > 2147483647)
        return 2147483647;
    return product < INT32_MIN ? INT32_MIN : product;
}
WM_VARIANT(q16_multiply)

WM_BENCHMARK("Unsigned Q16.16 divide, rounded")
WM_DOMAIN("b=1..2^32-1")
__device__ uint64_t q16_divide(uint32_t a, uint32_t b) { return ((uint64_t(a) << 16) + b / 2) / b; }
WM_VARIANT(q16_divide)

WM_BENCHMARK("Q31 multiply, with ties away from zero")
__device__ int32_t q31_multiply(int32_t a, int32_t b) {
    if (a == INT32_MIN && b == INT32_MIN)
        return INT32_MAX;
    int64_t product = int64_t(a) * b;
    int64_t nudge = product >= 0 ? 0x40000000 : -0x40000000;
    return (product + nudge) / 0x80000000ll;
}
WM_VARIANT(q31_multiply)

WM_BENCHMARK("Shift right, rounding ties to even")
WM_OPERANDS("x, shift")
WM_DOMAIN("shift=1..62")
__device__ uint64_t shift_to_even(uint64_t x, int shift) {
    uint64_t kept = x >> shift;
    uint64_t lost = x - (kept << shift);
    uint64_t tie = 1ull << (shift - 1);
    return kept + (lost > tie || (lost == tie && (kept & 1)));
}
WM_VARIANT(shift_to_even)

WM_BENCHMARK("Add four bytes to four others, each saturating")
WM_REFERENCE(add_bytes_saturated)
__device__ uint32_t add_bytes_saturated(uint32_t a, uint32_t b) {
    uint32_t low = (a & 0x7f7f7f7fu) + (b & 0x7f7f7f7fu);
    uint32_t overflow = ((a & b) | ((a | b) & low)) & 0x80808080u;
    return (low ^ ((a ^ b) & 0x80808080u)) | (overflow >> 7) * 255;
}
WM_VARIANT(add_bytes_saturated)

WM_BENCHMARK("Whether a sequence number lies in a window that may wrap")
WM_OPERANDS("number, start, size")
WM_DOMAIN("size=0..2^30")
__device__ bool in_window(uint32_t number, uint32_t start, uint32_t size) { return number - start < size; }
WM_VARIANT(in_window)
