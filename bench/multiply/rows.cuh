// One row of a long multiplication, sum += a * b, in each of the ways to write it.
#pragma once
#include "../carry/limbs.cuh"

// Plain C. The row's last carry is returned.
template <int N> __device__ __forceinline__ uint32_t row_plain(uint32_t *sum, const Limbs<N> &a, uint32_t b) {
    uint64_t wide = 0;
#pragma unroll
    for (int j = 0; j < N; j++) {
        wide = uint64_t(a.limb[j]) * b + sum[j] + (wide >> 32);
        sum[j] = uint32_t(wide);
    }
    return uint32_t(wide >> 32);
}

#ifdef WM_HAS_INT128
template <int N> __device__ __forceinline__ uint64_t row_int128(uint64_t *sum, const Limbs<N> &a, uint64_t b) {
    unsigned __int128 wide = 0;
#pragma unroll
    for (int j = 0; j < N / 2; j++) {
        wide = static_cast<unsigned __int128>(pair_at(a, j)) * b + sum[j] + uint64_t(wide >> 64);
        sum[j] = uint64_t(wide);
    }
    return uint64_t(wide >> 64);
}
#endif

// A chain of low halves, then one of high halves. sum has N + 1 limbs, and must not overflow them.
template <int N> __device__ __forceinline__ void row_chains(uint32_t *sum, const Limbs<N> &a, uint32_t b) {
#pragma unroll
    for (int j = 0; j < N; j++)
        sum[j] = mad_lo_cc(a.limb[j], b, sum[j], j > 0);
    sum[N] = plus_carry(sum[N]);
#pragma unroll
    for (int j = 0; j < N; j++)
        sum[j + 1] = mad_hi_cc(a.limb[j], b, sum[j + 1], j > 0);
}

// Products of every second limb, from `first` on, do not overlap, so they form one unbroken chain, and each
// pair of instructions becomes one wide multiply-add. Returns the limb after the last, where the carry belongs.
// Keeping even and odd limbs apart like this is the scheme of Supranational's sppark.
template <int N>
__device__ __forceinline__ uint32_t *half_row(uint32_t *sum, const Limbs<N> &a, int first, uint32_t b,
                                              bool chained = false) {
#pragma unroll
    for (int j = first; j < N; j += 2, sum += 2) {
        sum[0] = mad_lo_cc(a.limb[j], b, sum[0], chained || j > first);
        sum[1] = mad_hi_cc(a.limb[j], b, sum[1], true);
    }
    return sum;
}

// A double-length sum kept in two parts: products that begin at an even limb, and those at an odd one.
template <int N> struct SplitSum {
    uint32_t part[2][2 * N + 2] = {};

    // Rows come in rising order, so the limb that takes a chain's carry has held only carries.
    __device__ __forceinline__ void add(int shift, const Limbs<N> &a, int first, uint32_t b) {
        if (first >= N)
            return;
        uint32_t *end = half_row(part[(shift + first) % 2] + shift + first, a, first, b);
        *end = plus_carry(*end);
    }

    __device__ __forceinline__ Limbs<2 * N> total() const {
        Limbs<2 * N> sum;
        sum.limb[0] = part[0][0];
#pragma unroll
        for (int i = 1; i < 2 * N; i++)
            sum.limb[i] = add_cc(part[0][i], part[1][i], i > 1);
        return sum;
    }
};

template <int N> __device__ __forceinline__ Limbs<2 * N> product_plain(const Limbs<N> &a, const Limbs<N> &b) {
    Limbs<2 *N> sum = {};
#pragma unroll
    for (int i = 0; i < N; i++)
        sum.limb[i + N] = row_plain(sum.limb + i, a, b.limb[i]);
    return sum;
}

template <int N>
__device__ __forceinline__ Limbs<2 * N> product_even_odd(const Limbs<N> &a, const Limbs<N> &b) {
    SplitSum<N> sum;
#pragma unroll
    for (int i = 0; i < N; i++) {
        sum.add(i, a, 0, b.limb[i]);
        sum.add(i, a, 1, b.limb[i]);
    }
    return sum.total();
}
