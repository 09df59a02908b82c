#include <stdint.h>
#include <warpmark.cuh>

WM_BENCHMARK("Multiply 64 by 64 bits to 128, unsigned")
WM_REFERENCE(multiply_full64)
WM_VECTOR("0, -1 -> 0")
WM_VECTOR("-1, -1 -> 0xfffffffffffffffe0000000000000001")

struct U128 {
    uint64_t low, high;
};

__device__ uint64_t join(uint32_t low, uint32_t high) { return low | uint64_t(high) << 32; }

// Eight 32-bit multiplies, and four compares to find the carries.
__device__ U128 compare(uint64_t a, uint64_t b) {
    uint32_t a0 = a, a1 = a >> 32, b0 = b, b1 = b >> 32;
    uint32_t cross0 = a0 * b1, cross1 = a1 * b0;
    uint32_t r1 = __umulhi(a0, b0) + cross0;
    uint32_t carry1 = r1 < cross0;
    r1 += cross1;
    carry1 += r1 < cross1;

    // The high half of a0 * b1 has room for both carries: at its largest, the first cannot arise.
    uint32_t upper0 = __umulhi(a0, b1) + carry1, upper1 = __umulhi(a1, b0);
    uint32_t r2 = a1 * b1 + upper0;
    uint32_t carry2 = r2 < upper0;
    r2 += upper1;
    carry2 += r2 < upper1;
    return {join(a0 * b0, r1), join(r2, __umulhi(a1, b1) + carry2)};
}
WM_VARIANT(compare)

__device__ U128 mad_cc(uint64_t a, uint64_t b) {
    U128 product;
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
        : "=l"(product.low), "=l"(product.high)
        : "l"(a), "l"(b));
    return product;
}
WM_VARIANT(mad_cc)

__device__ U128 umul64hi(uint64_t a, uint64_t b) { return {a * b, __umul64hi(a, b)}; }
WM_VARIANT(umul64hi)
