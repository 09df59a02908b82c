// Wide integers, and PTX's carry instructions one at a time.
//
// The compiler does not know that the carry flag is live between two asm statements. They must all be volatile,
// so that it neither deletes nor reorders them, with no other carrying arithmetic in between.
#pragma once
#include <stdint.h>
#include <warpmark.cuh>

template <int N> struct Limbs { uint32_t limb[N]; };

__device__ __forceinline__ uint64_t join(uint32_t low, uint32_t high) { return low | uint64_t(high) << 32; }

template <int N> __device__ __forceinline__ uint64_t pair_at(const Limbs<N> &x, int i) {
    return join(x.limb[2 * i], x.limb[2 * i + 1]);
}

template <int N> __device__ __forceinline__ void set_pair(Limbs<N> &x, int i, uint64_t value) {
    x.limb[2 * i] = uint32_t(value);
    x.limb[2 * i + 1] = uint32_t(value >> 32);
}

// Each takes the flag in if `chained`, and always sets it.
// clang-format off
#define CARRYING(name, T, r, first, later) \
    __device__ __forceinline__ T name(T a, T b, bool chained) { \
        if (chained) asm volatile(later " %0, %0, %1;" : "+" r(a) : r(b)); \
        else asm volatile(first " %0, %0, %1;" : "+" r(a) : r(b)); \
        return a; }
CARRYING(add_cc, uint32_t, "r", "add.cc.u32", "addc.cc.u32")
CARRYING(sub_cc, uint32_t, "r", "sub.cc.u32", "subc.cc.u32")
CARRYING(add_cc, uint64_t, "l", "add.cc.u64", "addc.cc.u64")
CARRYING(sub_cc, uint64_t, "l", "sub.cc.u64", "subc.cc.u64")

#define MULTIPLYING(name, first, later) \
    __device__ __forceinline__ uint32_t name(uint32_t a, uint32_t b, uint32_t sum, bool chained) { \
        if (chained) asm volatile(later " %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b)); \
        else asm volatile(first " %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b)); \
        return sum; }
MULTIPLYING(mad_lo_cc, "mad.lo.cc.u32", "madc.lo.cc.u32")
MULTIPLYING(mad_hi_cc, "mad.hi.cc.u32", "madc.hi.cc.u32")
// clang-format on

// Ends a chain: x plus the carry.
__device__ __forceinline__ uint32_t plus_carry(uint32_t x) {
    asm volatile("addc.u32 %0, %0, 0;" : "+r"(x));
    return x;
}

#define NO_INT128 "__int128 needs CUDA 11.5"
