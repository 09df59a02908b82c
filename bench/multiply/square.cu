#include "rows.cuh"

WM_BENCHMARK("Square of a wide integer")
WM_REFERENCE(multiply_square)
WM_PARAM(bits, 128, 256, 512)

constexpr int N = bits / 32;
using Wide = Limbs<N>;
using Double = Limbs<2 * N>;
WM_PEAK("imad", N *(N + 1))

// The general product, in which the compiler may notice repeated terms.
__device__ Double plain(Wide a) { return product_plain(a, a); }
WM_VARIANT(plain)

__device__ Double as_product(Wide a) { return product_even_odd(a, a); }
WM_VARIANT(as_product)

// Each cross term once, doubled by a shift, and then the squares in one chain.
__device__ Double symmetric(Wide a) {
    SplitSum<N> cross;
#pragma unroll
    for (int i = 0; i < N; i++) {
        cross.add(i, a, i + 1, a.limb[i]);
        cross.add(i, a, i + 2, a.limb[i]);
    }
    Double sum = cross.total();
#pragma unroll
    for (int i = 2 * N - 1; i > 0; i--)
        sum.limb[i] = sum.limb[i] << 1 | sum.limb[i - 1] >> 31;
#pragma unroll
    for (int i = 0; i < N; i++) {
        sum.limb[2 * i] = mad_lo_cc(a.limb[i], a.limb[i], sum.limb[2 * i], i > 0);
        sum.limb[2 * i + 1] = mad_hi_cc(a.limb[i], a.limb[i], sum.limb[2 * i + 1], true);
    }
    return sum;
}
WM_VARIANT(symmetric)
