#include "../carry/limbs.cuh"

WM_BENCHMARK("Multiply 64 by 64 bits")
WM_REFERENCE(multiply_product64)

enum Part { Full, SignedFull, High, SignedHigh, Low };
WM_PARAM(part, Full, SignedFull, High, SignedHigh, Low)
constexpr bool is_signed = part == SignedFull || part == SignedHigh,
               is_full = part == Full || part == SignedFull;

// A wide multiply holds the multiplier for two turns. The low half needs one of those and two plain ones.
WM_PEAK("imad", part == Low ? 4 : 8)
WM_VECTOR("0, -1 -> 0")
WM_VECTOR_IF(part == Full, "-1, -1 -> 0xfffffffffffffffe0000000000000001")
WM_VECTOR_IF(part == SignedHigh, "-1, 1 -> -1")

struct U128 {
    uint64_t low, high;
};
using Result = wm::If<is_full, U128, uint64_t>;

__device__ U128 pick(uint64_t low, uint64_t high, U128 *) { return {low, high}; }
__device__ uint64_t pick(uint64_t low, uint64_t high, uint64_t *) { return part == Low ? low : high; }
__device__ Result pick(uint64_t low, uint64_t high) { return pick(low, high, static_cast<Result *>(nullptr)); }

// The wanted part of an unsigned product. A negative operand, read as unsigned, is 2^64 too large.
__device__ Result part_of(uint64_t low, uint64_t high, uint64_t a, uint64_t b) {
    return pick(low, is_signed ? high - (int64_t(a) >> 63 & b) - (int64_t(b) >> 63 & a) : high);
}

// Eight 32-bit multiplies, and four compares to find the carries.
template <bool Compare> __device__ Result by_pieces(uint64_t a, uint64_t b) {
    uint32_t a0 = a, a1 = a >> 32, b0 = b, b1 = b >> 32;
    uint32_t cross0 = a0 * b1, cross1 = a1 * b0;
    uint32_t r1 = __umulhi(a0, b0) + cross0;
    uint32_t carry1 = r1 < cross0;
    r1 += cross1;
    carry1 += r1 < cross1;

    // The high half of a0 * b1 has room for both carries: at its largest, the first cannot arise.
    uint32_t upper0 = __umulhi(a0, b1) + (Compare ? carry1 : 1), upper1 = __umulhi(a1, b0);
    uint32_t r2 = a1 * b1 + upper0;
    uint32_t carry2 = r2 < upper0;
    r2 += upper1;
    carry2 += r2 < upper1;
    return part_of(join(a0 * b0, r1), join(r2, __umulhi(a1, b1) + (Compare ? carry2 : 1)), a, b);
}
WM_VARIANT_AS(compare, by_pieces<true>)

WM_VARIANT_AS(constant_carry, by_pieces<false>)
WM_KNOWN_WRONG(constant_carry, "the compares are gone, to show what they cost")
WM_SKIP_IF(constant_carry, part == Low, "the low half has no carries")

__device__ Result mad_cc(uint64_t a, uint64_t b) {
    uint64_t low, high;
    asm("{ .reg .u32 a0, a1, b0, b1, r0, r1, r2, r3;"
        "mov.b64 {a0, a1}, %2;"
        "mov.b64 {b0, b1}, %3;"
        "mul.lo.u32     r0, a0, b0;"
        "mul.hi.u32     r1, a0, b0;"
        "mad.lo.cc.u32  r1, a0, b1, r1;"
        "madc.hi.u32    r2, a0, b1, 0;"
        "mad.lo.cc.u32  r1, a1, b0, r1;"
        "madc.hi.cc.u32 r2, a1, b0, r2;"
        "addc.u32       r3, 0, 0;"
        "mad.lo.cc.u32  r2, a1, b1, r2;"
        "madc.hi.u32    r3, a1, b1, r3;"
        "mov.b64 %0, {r0, r1};"
        "mov.b64 %1, {r2, r3}; }"
        : "=l"(low), "=l"(high)
        : "l"(a), "l"(b));
    return part_of(low, high, a, b);
}
WM_VARIANT(mad_cc)

// Four mul.wide. A product of 32-bit values has room for two more of them, so nothing carries.
__device__ Result mul_wide(uint64_t a, uint64_t b) {
    uint32_t a0 = a, a1 = a >> 32, b0 = b, b1 = b >> 32;
    uint64_t low = uint64_t(a0) * b0;
    uint64_t cross0 = uint64_t(a0) * b1 + (low >> 32), cross1 = uint64_t(a1) * b0 + uint32_t(cross0);
    return part_of(join(low, cross1), uint64_t(a1) * b1 + (cross0 >> 32) + (cross1 >> 32), a, b);
}
WM_VARIANT(mul_wide)

// The two cross products are summed where they lie, in a register pair of their own, so nothing has to move.
__device__ Result even_odd(uint64_t a, uint64_t b) {
    uint64_t low, high;
    asm("{ .reg .u32 a0, a1, b0, b1, r0, r1, r2, r3, x0, x1, x2; .reg .u64 wide;"
        "mov.b64 {a0, a1}, %2;"
        "mov.b64 {b0, b1}, %3;"
        "mul.wide.u32 wide, a0, b0; mov.b64 {r0, r1}, wide;"
        "mul.wide.u32 wide, a1, b1; mov.b64 {r2, r3}, wide;"
        "mul.wide.u32 wide, a0, b1; mov.b64 {x0, x1}, wide;"
        "mad.lo.cc.u32  x0, a1, b0, x0;"
        "madc.hi.cc.u32 x1, a1, b0, x1;"
        "addc.u32       x2, r3, 0;"
        "add.cc.u32     r1, r1, x0;"
        "addc.cc.u32    r2, r2, x1;"
        "addc.u32       r3, x2, 0;"
        "mov.b64 %0, {r0, r1};"
        "mov.b64 %1, {r2, r3}; }"
        : "=l"(low), "=l"(high)
        : "l"(a), "l"(b));
    return part_of(low, high, a, b);
}
WM_VARIANT(even_odd)

// Sixteen products of 16 bits, which is what Maxwell's XMAD multiplies.
__device__ Result pieces16(uint64_t a, uint64_t b) {
    uint32_t digit[8] = {};
#pragma unroll
    for (int i = 0; i < 4; i++) {
        uint32_t sum = 0;
#pragma unroll
        for (int j = 0; j < 4; j++) {
            sum = uint32_t(uint16_t(a >> 16 * j)) * uint16_t(b >> 16 * i) + digit[i + j] + (sum >> 16);
            digit[i + j] = uint16_t(sum);
        }
        digit[i + 4] = sum >> 16;
    }
    return part_of(join(digit[0] | digit[1] << 16, digit[2] | digit[3] << 16),
                   join(digit[4] | digit[5] << 16, digit[6] | digit[7] << 16), a, b);
}
WM_VARIANT(pieces16)

__device__ Result ptx64(uint64_t a, uint64_t b) {
    uint64_t low, high;
    asm("mul.lo.u64 %0, %1, %2;" : "=l"(low) : "l"(a), "l"(b));
    if (is_signed)
        asm("mul.hi.s64 %0, %1, %2;" : "=l"(high) : "l"(a), "l"(b));
    else
        asm("mul.hi.u64 %0, %1, %2;" : "=l"(high) : "l"(a), "l"(b));
    return pick(low, high);
}
WM_VARIANT(ptx64)

__device__ Result intrinsic(uint64_t a, uint64_t b) {
    return pick(a * b, is_signed ? __mul64hi(a, b) : __umul64hi(a, b));
}
WM_VARIANT(intrinsic)

// The signed high half from the unsigned one, with two corrections.
__device__ Result corrected(uint64_t a, uint64_t b) { return part_of(a * b, __umul64hi(a, b), a, b); }
WM_VARIANT(corrected)
WM_SKIP_IF(corrected, !is_signed, "an unsigned product needs no correction")

#ifdef WM_HAS_INT128
__device__ Result int128(uint64_t a, uint64_t b) {
    unsigned __int128 product =
        is_signed ? __int128(int64_t(a)) * int64_t(b) : static_cast<unsigned __int128>(a) * b;
    return pick(uint64_t(product), uint64_t(product >> 64));
}
WM_VARIANT(int128)
#else
WM_SKIPPED(int128, NO_INT128)
#endif
