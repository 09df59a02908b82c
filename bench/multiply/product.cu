#include "rows.cuh"

WM_BENCHMARK("Full product of wide integers")
WM_REFERENCE(multiply_product)
WM_PARAM(bits, 128, 256, 512)

constexpr int N = bits / 32;
using Wide = Limbs<N>;
using Double = Limbs<2 * N>;
WM_PEAK("imad", 2 * N * N)

// Row by row, with each limb's sum in a uint64_t.
__device__ Double plain(Wide a, Wide b) { return product_plain(a, b); }
WM_VARIANT(plain)

#ifdef WM_HAS_INT128
__device__ Double int128(Wide a, Wide b) {
    uint64_t sum[N] = {};
    Double product;
#pragma unroll
    for (int i = 0; i < N / 2; i++)
        sum[i + N / 2] = row_int128(sum + i, a, pair_at(b, i));
#pragma unroll
    for (int i = 0; i < N; i++)
        set_pair(product, i, sum[i]);
    return product;
}
WM_VARIANT(int128)
#else
WM_SKIPPED(int128, NO_INT128)
#endif

__device__ Double rows(Wide a, Wide b) {
    Double sum = {};
#pragma unroll
    for (int i = 0; i < N; i++)
        row_chains(sum.limb + i, a, b.limb[i]);
    return sum;
}
WM_VARIANT(rows)

// Two chains of wide multiply-adds a row, into two sums that are added at the end.
__device__ Double even_odd(Wide a, Wide b) { return product_even_odd(a, b); }
WM_VARIANT(even_odd)
