#include <stdint.h>
#include <warpmark.cuh>

struct U128 {
    uint64_t low, high;
};
struct U256 {
    uint32_t limb[8];
};
struct Field {
    uint64_t word[4];
};

WM_BENCHMARK("Add 128 bits")
WM_REFERENCE(add128)
__device__ U128 add128(U128 a, U128 b) {
    uint64_t low = a.low + b.low;
    return {low, a.high + b.high + (low < a.low)};
}
WM_VARIANT(add128)

WM_BENCHMARK("The magnitude of a signed number of 128 bits")
__device__ U128 magnitude128(U128 a) {
    if (int64_t(a.high) >= 0)
        return a;
    return {0 - a.low, ~a.high + (a.low == 0)};
}
WM_VARIANT(magnitude128)

WM_BENCHMARK("Compare signed numbers of 128 bits")
__device__ bool less128(U128 a, U128 b) {
    return int64_t(a.high) < int64_t(b.high) || (a.high == b.high && a.low < b.low);
}
WM_VARIANT(less128)

WM_BENCHMARK("Shift 128 bits left")
WM_DOMAIN("b=0..127")
__device__ U128 shift128(U128 a, int n) {
    if (n == 0)
        return a;
    if (n >= 64)
        return {0, a.low << (n - 64)};
    return {a.low << n, a.high << n | a.low >> (64 - n)};
}
WM_VARIANT(shift128)

WM_BENCHMARK("Multiply 64 by 64 bits, and add two more such numbers")
WM_REFERENCE(multiply_add_add)
__device__ U128 multiply_add_add(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    uint64_t low = a * b + c;
    uint64_t high = __umul64hi(a, b) + (low < c);
    low += d;
    high += low < d;
    return {low, high};
}
WM_VARIANT(multiply_add_add)

WM_BENCHMARK("Advance a counter of four words")
__device__ uint4 advance(uint4 counter, uint32_t by) {
    counter.x += by;
    uint32_t carry = counter.x < by;
    counter.y += carry;
    carry &= counter.y == 0;
    counter.z += carry;
    carry &= counter.z == 0;
    counter.w += carry;
    return counter;
}
WM_VARIANT(advance)

WM_BENCHMARK("Add 256 bits, written out word by word")
WM_REFERENCE(add256)
__device__ Field add256(Field a, Field b) {
    Field sum;
    sum.word[0] = a.word[0] + b.word[0];
    bool carry = sum.word[0] < a.word[0];
    sum.word[1] = a.word[1] + b.word[1] + carry;
    carry = sum.word[1] < a.word[1] || (carry && sum.word[1] == a.word[1]);
    sum.word[2] = a.word[2] + b.word[2] + carry;
    carry = sum.word[2] < a.word[2] || (carry && sum.word[2] == a.word[2]);
    sum.word[3] = a.word[3] + b.word[3] + carry;
    return sum;
}
WM_VARIANT(add256)

WM_BENCHMARK("Subtract 256 bits")
__device__ U256 subtract256(U256 a, U256 b) {
    uint32_t borrow = 0;
#pragma unroll
    for (int i = 0; i < 8; i++) {
        uint32_t partial = a.limb[i] - b.limb[i];
        uint32_t next = (a.limb[i] < b.limb[i]) | (partial < borrow);
        a.limb[i] = partial - borrow;
        borrow = next;
    }
    return a;
}
WM_VARIANT(subtract256)

WM_BENCHMARK("Order two numbers of 256 bits")
__device__ int compare256(U256 a, U256 b) {
    for (int i = 7; i >= 0; i--) {
        if (a.limb[i] > b.limb[i])
            return 1;
        if (a.limb[i] < b.limb[i])
            return -1;
    }
    return 0;
}
WM_VARIANT(compare256)

WM_BENCHMARK("Multiply 256 bits by a word, and add another")
__device__ U256 scale256(U256 a, uint32_t factor, uint32_t addend) {
    uint32_t carry = addend;
    for (int i = 0; i < 8; i++) {
        uint64_t wide = uint64_t(a.limb[i]) * factor + carry;
        a.limb[i] = wide;
        carry = wide >> 32;
    }
    return a;
}
WM_VARIANT(scale256)

WM_BENCHMARK("The least residue modulo 2^255 - 19 of a number below 2^255")
__device__ void clear_top_bit(Field &a) { a.word[3] &= 0x7fffffffffffffffull; }
WM_CONSTRAIN(clear_top_bit)
__device__ Field canonical25519(Field a) {
    bool all_ones = (a.word[1] & a.word[2]) == 0xffffffffffffffffull && a.word[3] == 0x7fffffffffffffffull;
    if (all_ones && a.word[0] >= 0xffffffffffffffedull)
        return {{a.word[0] + 19, 0, 0, 0}};
    return a;
}
WM_VARIANT(canonical25519)
