#include "divide.cuh"

WM_BENCHMARK("Multiply modulo an odd number below 2^62")
WM_OPERANDS("a, b, m")
WM_REFERENCE(multiply_modular64)
WM_DOMAIN("m=3..2^62-1")
WM_TIMED_DOMAIN("m=2^61..2^62-1")
WM_FIXED("m")

__device__ void reduce(uint64_t &a, uint64_t &b, uint64_t &m) {
    m |= 1;
    a %= m;
    b %= m;
}
WM_CONSTRAIN(reduce)

#ifdef WM_HAS_INT128
__device__ uint64_t percent(uint64_t a, uint64_t b, uint64_t m) {
    return static_cast<unsigned __int128>(a) * b % m;
}
WM_VARIANT(percent)
#else
WM_SKIPPED(percent, NO_INT128)
#endif

// The product's leading bits times a reciprocal give a quotient that is at most 2 too small.
struct Barrett {
    uint64_t m, reciprocal;
    int shift;
};
__device__ auto for_barrett(uint64_t a, uint64_t b, uint64_t m) {
    int shift = 63 - __clzll(m);
    return wm::operands(a, b, Barrett{m, shifted_over(1, shift + 64, m).quotient, shift});
}
__device__ uint64_t barrett(uint64_t a, uint64_t b, Barrett by) {
    Product x = product_of(a, b);
    uint64_t quotient = __umul64hi(x.low >> by.shift | x.high << (64 - by.shift), by.reciprocal);
    return reduced_once(reduced_once<uint64_t>(x.low - quotient * by.m, by.m), by.m);
}
WM_VARIANT(barrett)
WM_PREPARE(barrett, for_barrett)

// Values are kept times 2^64. The multiple of m that has the product's low half cancels it exactly.
struct Montgomery {
    uint64_t m, inverse;
};
__device__ Montgomery invert(uint64_t m) {
    uint64_t inverse = m;
    for (int good_bits = 3; good_bits < 64; good_bits *= 2)
        inverse *= 2 - m * inverse;
    return {m, inverse};
}
__device__ auto into_form(uint64_t a, uint64_t b, uint64_t m) {
    return wm::operands(shifted_over(a, 64, m).remainder, shifted_over(b, 64, m).remainder, invert(m));
}
__device__ uint64_t montgomery(uint64_t a, uint64_t b, Montgomery by) {
    Product x = product_of(a, b);
    uint64_t difference = x.high - __umul64hi(x.low * by.inverse, by.m);
    return min(difference, difference + by.m);
}
__device__ uint64_t out_of_form(uint64_t result, uint64_t, uint64_t, uint64_t m) {
    return montgomery(result, 1, invert(m));
}
WM_VARIANT(montgomery)
WM_PREPARE(montgomery, into_form)
WM_FINISH(montgomery, out_of_form)

// For a factor that is used many times, as a transform's twiddle is: it comes with b * 2^64 / m.
struct Factor {
    uint64_t value, scaled;
};
__device__ auto for_shoup(uint64_t a, uint64_t b, uint64_t m) {
    return wm::operands(a, Factor{b, shifted_over(b, 64, m).quotient}, m);
}
__device__ uint64_t shoup(uint64_t a, Factor b, uint64_t m) {
    return reduced_once<uint64_t>(a * b.value - __umul64hi(a, b.scaled) * m, m);
}
WM_VARIANT(shoup)
WM_PREPARE(shoup, for_shoup)
