#include <stdint.h>
#include <warpmark.cuh>

WM_BENCHMARK("The least power of two that is not below x")
WM_DOMAIN("a=1..2^63")
__device__ uint64_t next_power_of_two(uint64_t x) {
    x -= 1;
    x |= x >> 1;
    x |= x >> 2;
    x |= x >> 4;
    x |= x >> 8;
    x |= x >> 16;
    x |= x >> 32;
    return x + 1;
}
WM_VARIANT(next_power_of_two)

WM_BENCHMARK("Count the set bits by summing ever wider fields")
WM_REFERENCE(count_bits)
__device__ uint32_t count_bits(uint64_t x) {
    x -= (x >> 1) & 0x5555555555555555ull;
    x = (x & 0x3333333333333333ull) + ((x >> 2) & 0x3333333333333333ull);
    x = (x + (x >> 4)) & 0x0f0f0f0f0f0f0f0full;
    return (x * 0x0101010101010101ull) >> 56;
}
WM_VARIANT(count_bits)

WM_BENCHMARK("Reverse the bits of a word")
__device__ uint32_t reverse_bits(uint32_t x) {
    x = (x & 0x55555555u) << 1 | (x >> 1 & 0x55555555u);
    x = (x & 0x33333333u) << 2 | (x >> 2 & 0x33333333u);
    x = (x & 0x0f0f0f0fu) << 4 | (x >> 4 & 0x0f0f0f0fu);
    return __byte_perm(x, x, 0x0123);
}
WM_VARIANT(reverse_bits)

WM_BENCHMARK("Interleave two coordinates into a Morton code")
__device__ uint32_t spread(uint32_t x) {
    x = (x | x << 8) & 0x00ff00ffu;
    x = (x | x << 4) & 0x0f0f0f0fu;
    x = (x | x << 2) & 0x33333333u;
    return (x | x << 1) & 0x55555555u;
}
__device__ uint32_t morton(uint16_t x, uint16_t y) { return spread(x) | spread(y) << 1; }
WM_VARIANT(morton)

WM_BENCHMARK("Whether any of eight bytes is zero")
WM_REFERENCE(has_zero_byte)
__device__ bool has_zero_byte(uint64_t x) {
    return ((x - 0x0101010101010101ull) & ~x & 0x8080808080808080ull) != 0;
}
WM_VARIANT(has_zero_byte)

WM_BENCHMARK("Sign-extend the low bits")
WM_OPERANDS("x, width")
WM_DOMAIN("width=1..63")
__device__ int64_t sign_extend(uint64_t x, int width) {
    uint64_t sign = 1ull << (width - 1);
    uint64_t field = x & (sign * 2 - 1);
    return int64_t((field ^ sign) - sign);
}
WM_VARIANT(sign_extend)

WM_BENCHMARK("Replace a field of bits")
WM_OPERANDS("word, field, at, width")
WM_DOMAIN("at=0..31, width=0..32")
__device__ uint64_t insert_field(uint64_t word, uint32_t field, int at, int width) {
    uint64_t mask = ((1ull << width) - 1) << at;
    return (word & ~mask) | (uint64_t(field) << at & mask);
}
WM_VARIANT(insert_field)

WM_BENCHMARK("Zigzag-encode the difference of two samples")
__device__ uint64_t zigzag_delta(uint64_t sample, uint64_t previous) {
    uint64_t delta = sample - previous;
    return delta << 1 ^ (0 - (delta >> 63));
}
WM_VARIANT(zigzag_delta)

WM_BENCHMARK("The index of the highest set bit, by halving")
WM_DOMAIN("a=1..2^64-1")
WM_REFERENCE(floor_log2)
__device__ int floor_log2(uint64_t x) {
    int log = 0;
    for (int step = 32; step > 0; step /= 2)
        if (x >= 1ull << step) {
            x >>= step;
            log += step;
        }
    return log;
}
WM_VARIANT(floor_log2)

WM_BENCHMARK("The next larger number with as many set bits")
WM_DOMAIN("a=1..2^62")
__device__ uint64_t next_combination(uint64_t x) {
    uint64_t ripple = x + (x & -x);
    return ripple | (x ^ ripple) >> 2 >> (__ffsll(x) - 1);
}
WM_VARIANT(next_combination)

WM_BENCHMARK("The bytes of a QUIC variable-length integer, or 0 if it is too large")
__device__ int varint_bytes(uint64_t x) {
    if (x <= 63)
        return 1;
    if (x <= 16383)
        return 2;
    if (x <= 1073741823)
        return 4;
    return x <= 4611686018427387903ull ? 8 : 0;
}
WM_VARIANT(varint_bytes)

WM_BENCHMARK("Lower the case of eight ASCII characters")
WM_REFERENCE(lower_case)
__device__ uint64_t lower_case(uint64_t text) {
    uint64_t seven = text & 0x7f7f7f7f7f7f7f7full;
    uint64_t from_a = seven + 0x3f3f3f3f3f3f3f3full;
    uint64_t past_z = seven + 0x2525252525252525ull;
    return text | (from_a & ~past_z & ~text & 0x8080808080808080ull) >> 2;
}
WM_VARIANT(lower_case)
