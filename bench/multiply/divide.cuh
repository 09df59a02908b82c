// For the untimed steps, which cannot count on __int128.
#pragma once
#include "../carry/limbs.cuh"

struct Division {
    uint64_t quotient, remainder;
};

// x * 2^shift over m, for x < m < 2^63, a bit at a time.
__device__ __noinline__ Division shifted_over(uint64_t x, int shift, uint64_t m) {
    Division result = {0, x};
    for (; shift > 0; shift--) {
        bool fits = 2 * result.remainder >= m;
        result = {2 * result.quotient + fits, 2 * result.remainder - (fits ? m : 0)};
    }
    return result;
}

// x, or x - m if that does not wrap round.
template <class T> __device__ __forceinline__ T reduced_once(T x, T m) { return min(x, x - m); }

struct Product {
    uint64_t low, high;
};

__device__ __forceinline__ Product product_of(uint64_t a, uint64_t b) {
#ifdef WM_HAS_INT128
    unsigned __int128 product = static_cast<unsigned __int128>(a) * b;
    return {uint64_t(product), uint64_t(product >> 64)};
#else
    return {a * b, __umul64hi(a, b)};
#endif
}
