/* The inverse of wm_real, for host code. */
#pragma once

#include "abi.h"

#include <math.h>

/* The nearest value of the field's type. */
static inline wm_u64 real_bits(WmField field, double real) {
    wm_u64 sign = signbit(real) ? wm_sign_bit(field) : 0;
    int mantissa = (int)wm_mantissa_bits(field.kind), bias = (int)(wm_infinity(field) >> (mantissa + 1));
    if (isnan(real))
        return wm_infinity(field) | 1ULL << (mantissa - 1);
    int exponent = real == 0 || ilogb(real) <= -bias ? 1 - bias : ilogb(real);
    if (exponent > bias)
        return sign | wm_infinity(field);
    /* The leading bit of the significand, and any carry out of it, add themselves to the exponent. */
    wm_u64 significand = (wm_u64)nearbyint(scalbn(fabs(real), mantissa - exponent));
    return sign | (((wm_u64)(exponent + bias - 1) << mantissa) + significand);
}
