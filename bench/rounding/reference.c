#include "exactly.h"

#include <math.h>
#include <stdbool.h>
#include <warpmark_reference.h>

/* Rounding to a whole number is exact in the C library, which is quick enough to go through all floats. */
#define FROM_LIBM(function, Result, Real)                                                                      \
    void rounding_##function(Result *result, const Real *x) { *result = function(*x); }
#define BOTH(function, Float, Double) FROM_LIBM(function##f, Float, float) FROM_LIBM(function, Double, double)

BOTH(round, float, double)
BOTH(rint, float, double)
BOTH(nearbyint, float, double)
BOTH(ceil, float, double)
BOTH(floor, float, double)
BOTH(trunc, float, double)
BOTH(llround, long long, long long)
BOTH(llrint, long long, long long)

static mpfr_rnd_t mode_of(const WmParams *params) {
    switch (wm_param(params, "mode")[1]) {
    case 'z': return MPFR_RNDZ;
    case 'u': return MPFR_RNDU;
    case 'd': return MPFR_RNDD;
    default: return MPFR_RNDN;
    }
}

#define CONVERSION(name, From, To, get)                                                                        \
    void rounding_##name(To *result, const From *x, const WmParams *params) {                                  \
        EXACTLY(value, *x);                                                                                    \
        *result = (To)get(value, mode_of(params));                                                             \
    }

CONVERSION(float2int, float, int, mpfr_get_si)
CONVERSION(float2ll, float, long, mpfr_get_si)
CONVERSION(double2int, double, int, mpfr_get_si)
CONVERSION(double2ll, double, long, mpfr_get_si)
CONVERSION(double2float, double, float, mpfr_get_flt)
CONVERSION(int2float, int, float, mpfr_get_flt)

/* A float or a double, as the parameter `type` says. */
typedef void Real;

static bool is_float(const WmParams *params) { return *wm_param(params, "type") == 'f'; }
static double load(const Real *x, const WmParams *params) {
    return is_float(params) ? *(const float *)x : *(const double *)x;
}

static void store(Real *result, mpfr_ptr cut, int inexact, const WmParams *params) {
    round_to_odd(cut, inexact);
    if (is_float(params))
        *(float *)result = mpfr_get_flt(cut, mode_of(params));
    else
        *(double *)result = mpfr_get_d(cut, mode_of(params));
}

enum { SPARE_DIGITS = 60 };

void rounding_fma(Real *result, const Real *a, const Real *b, const Real *c, const WmParams *params) {
    EXACTLY(x, load(a, params));
    EXACTLY(y, load(b, params));
    EXACTLY(z, load(c, params));
    MPFR_DECL_INIT(cut, SPARE_DIGITS);
    int inexact = mpfr_fma(cut, x, y, z, MPFR_RNDZ);
    /* The sign of an exact zero depends on the direction. */
    if (mpfr_zero_p(cut))
        mpfr_fma(cut, x, y, z, mode_of(params));
    store(result, cut, inexact, params);
}

void rounding_add(Real *result, const Real *a, const Real *b, const WmParams *params) {
    const Real *one = is_float(params) ? (const Real *)&(const float){1} : &(const double){1};
    rounding_fma(result, a, one, b, params);
}

typedef int (*Operation)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

static void operate(Real *result, Operation operation, double a, double b, const WmParams *params) {
    EXACTLY(x, a);
    EXACTLY(y, b);
    MPFR_DECL_INIT(cut, SPARE_DIGITS);
    store(result, cut, operation(cut, x, y, MPFR_RNDZ), params);
}

void rounding_multiply(Real *result, const Real *a, const Real *b, const WmParams *params) {
    operate(result, mpfr_mul, load(a, params), load(b, params), params);
}

void rounding_divide(Real *result, const Real *a, const Real *b, const WmParams *params) {
    operate(result, mpfr_div, load(a, params), load(b, params), params);
}

void rounding_reciprocal(Real *result, const Real *a, const WmParams *params) {
    operate(result, mpfr_div, 1, load(a, params), params);
}

void rounding_sqrt(Real *result, const Real *a, const WmParams *params) {
    EXACTLY(x, load(a, params));
    MPFR_DECL_INIT(cut, SPARE_DIGITS);
    store(result, cut, mpfr_sqrt(cut, x, MPFR_RNDZ), params);
}
