// Rounding a float with integer instructions alone: a judge that shares no hardware with the variants.
#pragma once
#include <stdint.h>
#include <warpmark.cuh>

enum Way { Even, ToZero, Up, Down, Away };

template <Way way> __device__ float whole_by_bits(float x) {
    const uint32_t one = 0x3f800000, one_half = 0x3f000000;
    uint32_t sign = __float_as_uint(x) & 0x80000000, magnitude = __float_as_uint(x) ^ sign;
    int exponent = int(magnitude >> 23) - 127;
    if (exponent >= 23)
        return x;
    uint32_t unit = exponent < 0 ? one : 1u << (23 - exponent), half = exponent < 0 ? one_half : unit / 2;
    uint32_t lower = exponent < 0 ? 0 : magnitude & -unit, rest = magnitude - lower;
    bool grows = way == Even   ? rest > half || (rest == half && (lower & unit))
                 : way == Away ? rest >= half
                               : rest && way == (sign ? Down : Up);
    return __uint_as_float(sign | (grows ? lower + unit : lower));
}

template <Way way, class Integer> __device__ Integer integer_by_bits(float x) {
    uint32_t bits = __float_as_uint(whole_by_bits<way>(x));
    int shift = int(bits >> 23 & 0xff) - 150;
    uint64_t digits = (bits & 0x7fffff) | 0x800000;
    uint64_t magnitude = shift < -23 ? 0 : shift < 0 ? digits >> -shift : digits << shift;
    return Integer(bits >> 31 ? -magnitude : magnitude);
}
