/* Each gives the exact value as a double that rounds to the right float. */
#include "../rounding/exactly.h"

#include <math.h>

static double as_double(mpfr_ptr cut, int inexact) {
    round_to_odd(cut, inexact);
    return mpfr_get_d(cut, MPFR_RNDN);
}

#define UNARY(function)                                                                                        \
    void fastmath_##function(double *result, const float *x) {                                                 \
        EXACTLY(value, *x);                                                                                    \
        *result = as_double(value, mpfr_##function(value, value, MPFR_RNDZ));                                  \
    }

#define BINARY(function)                                                                                       \
    void fastmath_##function(double *result, const float *x, const float *y) {                                 \
        EXACTLY(value, *x);                                                                                    \
        EXACTLY(other, *y);                                                                                    \
        *result = as_double(value, mpfr_##function(value, value, other, MPFR_RNDZ));                           \
    }

UNARY(sqrt)
UNARY(rec_sqrt)
UNARY(exp)
UNARY(exp2)
UNARY(exp10)
UNARY(log)
UNARY(log2)
UNARY(log10)
UNARY(sin)
UNARY(cos)
UNARY(tan)
UNARY(tanh)
BINARY(div)
BINARY(pow)

/* IEEE 754 keeps the sign of a zero here, and MPFR does not. */
void fastmath_rsqrt(double *result, const float *x) {
    fastmath_rec_sqrt(result, x);
    *result = *x == 0 ? copysign(*result, *x) : *result;
}

void fastmath_sincos(double *result, const float *x) {
    fastmath_sin(&result[0], x);
    fastmath_cos(&result[1], x);
}
