#include <stdint.h>
#include <warpmark.cuh>

constexpr uint32_t BABY_BEAR = 2013265921;
constexpr uint64_t GOLDILOCKS = 0xffffffff00000001ull;

WM_BENCHMARK("Divide by ten with a multiply")
WM_REFERENCE(divide_by_ten)
__device__ uint64_t divide_by_ten(uint64_t x) { return __umul64hi(x, 0xcccccccccccccccdull) >> 3; }
WM_VARIANT(divide_by_ten)

WM_BENCHMARK("Divide by seven, whose multiplier needs a 65th bit")
__device__ uint64_t divide_by_seven(uint64_t x) {
    uint64_t high = __umul64hi(x, 0x2492492492492493ull);
    return (((x - high) >> 1) + high) >> 2;
}
WM_VARIANT(divide_by_seven)

WM_BENCHMARK("Whether a number is a multiple of 1001")
__device__ bool is_multiple(uint64_t x) { return x * 0x8ffbe878b6170459ull <= 0x4178749e8fba70ull; }
WM_VARIANT(is_multiple)

WM_BENCHMARK("Divide, rounding toward minus infinity")
WM_DOMAIN("a=-2^62..2^62")
__device__ void nonzero_divisor(int64_t &a, int32_t &b) { b += b == 0; }
WM_CONSTRAIN(nonzero_divisor)
__device__ int64_t floor_divide(int64_t a, int32_t b) {
    int64_t quotient = a / b;
    return quotient - (a % b != 0 && (a ^ b) < 0);
}
WM_VARIANT(floor_divide)

WM_BENCHMARK("Split nanoseconds into days, seconds and the rest")
struct Moment {
    int32_t days, seconds, nanoseconds;
};
__device__ Moment split_time(uint64_t nanoseconds) {
    uint64_t seconds = nanoseconds / 1000000000;
    return {int32_t(seconds / 86400), int32_t(seconds % 86400), int32_t(nanoseconds % 1000000000)};
}
WM_VARIANT(split_time)

WM_BENCHMARK("Add modulo a number of up to 64 bits")
WM_OPERANDS("a, b, m")
WM_DOMAIN("m=2..2^64-1")
__device__ void below_modulus(uint64_t &a, uint64_t &b, uint64_t &m) {
    a %= m;
    b %= m;
}
WM_CONSTRAIN(below_modulus)
__device__ uint64_t add_modulo(uint64_t a, uint64_t b, uint64_t m) {
    uint64_t sum = a + b;
    return sum < a || sum >= m ? sum - m : sum;
}
WM_VARIANT(add_modulo)

WM_BENCHMARK("The butterfly of a transform modulo BabyBear")
WM_DOMAIN("a=0..2013265920, b=0..2013265920")
__device__ uint2 butterfly(uint32_t a, uint32_t b) {
    uint32_t sum = a + b;
    if (sum >= BABY_BEAR)
        sum -= BABY_BEAR;
    return make_uint2(sum, a >= b ? a - b : a + BABY_BEAR - b);
}
WM_VARIANT(butterfly)

WM_BENCHMARK("Barrett reduction modulo 998244353")
WM_REFERENCE(barrett_reduce)
__device__ uint32_t barrett_reduce(uint64_t x) {
    uint64_t quotient = __umul64hi(x, 18479187002ull);
    uint32_t rest = x - quotient * 998244353;
    return rest >= 998244353 ? rest - 998244353 : rest;
}
WM_VARIANT(barrett_reduce)

WM_BENCHMARK("Montgomery product modulo BabyBear")
WM_DOMAIN("a=0..2013265920, b=0..2013265920")
WM_REFERENCE(montgomery_product)
__device__ uint32_t montgomery_product(uint32_t a, uint32_t b) {
    uint64_t product = uint64_t(a) * b;
    uint32_t multiple = uint32_t(product) * 0x77ffffffu;
    uint32_t result = (product + uint64_t(multiple) * BABY_BEAR) >> 32;
    return min(result, result - BABY_BEAR);
}
WM_VARIANT(montgomery_product)

WM_BENCHMARK("Multiply and add modulo 2^31 - 1")
WM_DOMAIN("a=0..2147483646, b=0..2147483646, c=0..2147483646")
__device__ uint32_t mersenne31(uint32_t a, uint32_t b, uint32_t c) {
    uint64_t wide = uint64_t(a) * b + c;
    uint32_t sum = (wide & 0x7fffffff) + (wide >> 31);
    return sum >= 0x7fffffff ? sum - 0x7fffffff : sum;
}
WM_VARIANT(mersenne31)

WM_BENCHMARK("Multiply modulo 2^61 - 1")
WM_DOMAIN("a=0..0x1ffffffffffffffe, b=0..0x1ffffffffffffffe")
WM_REFERENCE(mersenne61)
constexpr uint64_t MERSENNE = 0x1fffffffffffffffull;
__device__ uint64_t mersenne61(uint64_t a, uint64_t b) {
    uint64_t low = a * b;
    uint64_t sum = (low & MERSENNE) + (__umul64hi(a, b) << 3 | low >> 61);
    return sum >= MERSENNE ? sum - MERSENNE : sum;
}
WM_VARIANT(mersenne61)

WM_BENCHMARK("Subtract modulo the Goldilocks prime")
WM_DOMAIN("a=0..0xffffffff00000000, b=0..0xffffffff00000000")
__device__ uint64_t goldilocks_subtract(uint64_t a, uint64_t b) {
    uint64_t difference = a - b;
    if (a < b)
        difference += GOLDILOCKS;
    return difference;
}
WM_VARIANT(goldilocks_subtract)

WM_BENCHMARK("Reduce 128 bits modulo the Goldilocks prime")
__device__ uint64_t goldilocks_reduce(uint64_t low, uint64_t high) {
    uint64_t top = high >> 32;
    uint64_t sum = low - top;
    if (low < top)
        sum -= 0xffffffffu;
    uint64_t middle = (high & 0xffffffffu) * 0xffffffffu;
    sum += middle;
    if (sum < middle)
        sum += 0xffffffffu;
    return sum >= GOLDILOCKS ? sum - GOLDILOCKS : sum;
}
WM_VARIANT(goldilocks_reduce)

WM_BENCHMARK("The centred residue of a product modulo 8380417")
WM_DOMAIN("a=-4190208..4190208, b=-4190208..4190208")
__device__ int32_t centred_product(int32_t a, int32_t b) {
    int32_t rest = int64_t(a) * b % 8380417;
    if (rest > 4190208)
        rest -= 8380417;
    if (rest < -4190208)
        rest += 8380417;
    return rest;
}
WM_VARIANT(centred_product)

WM_BENCHMARK("A power modulo 1000000007")
__device__ uint32_t power_modulo(uint32_t base, uint8_t exponent) {
    uint64_t result = 1;
    uint64_t square = base;
    for (int bit = 0; bit < 8; bit++) {
        if (exponent >> bit & 1)
            result = result * square % 1000000007;
        square = square * square % 1000000007;
    }
    return result;
}
WM_VARIANT(power_modulo)
