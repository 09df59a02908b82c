#include "rows.cuh"

WM_BENCHMARK("Montgomery product: a * b / 2^bits modulo m, whose top bit is clear")
WM_OPERANDS("a, b, m")
WM_REFERENCE(multiply_montgomery)
WM_PARAM(bits, 256, 384)
WM_FIXED("m")

constexpr int N = bits / 32;
using Wide = Limbs<N>;

// 2 N^2 wide multiplies, of two turns each, and N plain ones.
WM_PEAK("imad", 4 * N * N + N)

// x - m, unless that is negative.
__device__ __forceinline__ Wide reduced_plain(Wide x, const Wide &m) {
    Wide less;
    int64_t difference = 0;
#pragma unroll
    for (int i = 0; i < N; i++) {
        difference = (difference >> 32) + x.limb[i] - m.limb[i];
        less.limb[i] = uint32_t(difference);
    }
    return difference < 0 ? x : less;
}

__device__ __forceinline__ Wide reduced(Wide x, const Wide &m) {
    Wide less;
#pragma unroll
    for (int i = 0; i < N; i++)
        less.limb[i] = sub_cc(x.limb[i], m.limb[i], i > 0);
    const bool borrowed = sub_cc(uint32_t(0), uint32_t(0), true);
#pragma unroll
    for (int i = 0; i < N; i++)
        x.limb[i] = borrowed ? x.limb[i] : less.limb[i];
    return x;
}

__device__ void make_valid(Wide &a, Wide &b, Wide &m) {
    uint32_t &top = m.limb[N - 1];
    top = max(top & 0x7fffffff, 1u);
    m.limb[0] |= 1;
    a.limb[N - 1] %= top + 1;
    b.limb[N - 1] %= top + 1;
    a = reduced_plain(a, m);
    b = reduced_plain(b, m);
}
WM_CONSTRAIN(make_valid)

struct Modulus {
    Wide value;
    uint64_t factor; // -1 / m, modulo 2^64
};

__device__ auto with_factor(Wide a, Wide b, Wide m) {
    uint64_t inverse = pair_at(m, 0);
    for (int good_bits = 3; good_bits < 64; good_bits *= 2)
        inverse *= 2 - pair_at(m, 0) * inverse;
    return wm::operands(a, b, Modulus{m, 0 - inverse});
}

__device__ __forceinline__ Wide upper_half(const uint32_t *sum) {
    Wide result;
#pragma unroll
    for (int i = 0; i < N; i++)
        result.limb[i] = sum[N + i];
    return result;
}

// Each row adds a multiple of a, and then the multiple of m that clears the lowest limb.
__device__ Wide plain(Wide a, Wide b, Modulus m) {
    uint32_t sum[2 * N] = {};
#pragma unroll
    for (int i = 0; i < N; i++) {
        sum[i + N] = row_plain(sum + i, a, b.limb[i]);
        sum[i + N] += row_plain(sum + i, m.value, sum[i] * uint32_t(m.factor));
    }
    return reduced_plain(upper_half(sum), m.value);
}
WM_VARIANT(plain)
WM_PREPARE(plain, with_factor)

#ifdef WM_HAS_INT128
__device__ Wide int128(Wide a, Wide b, Modulus m) {
    uint64_t sum[N] = {};
    Wide result;
#pragma unroll
    for (int i = 0; i < N / 2; i++) {
        sum[i + N / 2] = row_int128(sum + i, a, pair_at(b, i));
        sum[i + N / 2] += row_int128(sum + i, m.value, sum[i] * m.factor);
    }
#pragma unroll
    for (int i = 0; i < N / 2; i++)
        set_pair(result, i, sum[i + N / 2]);
    return reduced_plain(result, m.value);
}
WM_VARIANT(int128)
WM_PREPARE(int128, with_factor)
#else
WM_SKIPPED(int128, NO_INT128)
#endif

__device__ Wide rows(Wide a, Wide b, Modulus m) {
    uint32_t sum[2 * N] = {};
#pragma unroll
    for (int i = 0; i < N; i++) {
        row_chains(sum + i, a, b.limb[i]);
        row_chains(sum + i, m.value, sum[i] * uint32_t(m.factor));
    }
    return reduced(upper_half(sum), m.value);
}
WM_VARIANT(rows)
WM_PREPARE(rows, with_factor)

// Two sums, whose register pairs begin at even and at odd limbs. In row i, `here` has a pair at limb i, and
// `next` one at limb i + 1; the limb that `next` still holds at i is moved over, and its carry starts the
// chain.
__device__ Wide even_odd(Wide a, Wide b, Modulus m) {
    uint32_t part[2][2 * N + 1] = {};
#pragma unroll
    for (int i = 0; i < N; i++) {
        uint32_t *here = part[i % 2] + i, *next = part[1 - i % 2] + i;
        if (i > 0)
            here[0] = add_cc(here[0], next[0], false);
        half_row(next + 1, a, 1, b.limb[i], i > 0);
        half_row(here, a, 0, b.limb[i]);
        next[N] = plus_carry(next[N]);
        const uint32_t multiple = here[0] * uint32_t(m.factor);
        half_row(next + 1, m.value, 1, multiple);
        half_row(here, m.value, 0, multiple);
        next[N] = plus_carry(next[N]);
    }
    Wide result;
#pragma unroll
    for (int i = 0; i < N; i++)
        result.limb[i] = add_cc(part[0][N + i], part[1][N + i], i > 0);
    return reduced(result, m.value);
}
WM_VARIANT(even_odd)
WM_PREPARE(even_odd, with_factor)
