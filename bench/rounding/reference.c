#include <float.h>
#include <mpfr.h>

static float rounded(float x, int (*to_integer)(mpfr_ptr, mpfr_srcptr)) {
    MPFR_DECL_INIT(value, FLT_MANT_DIG);
    mpfr_set_flt(value, x, MPFR_RNDN);
    to_integer(value, value);
    return mpfr_get_flt(value, MPFR_RNDN);
}

void rounding_roundf(float *result, const float *x) { *result = rounded(*x, mpfr_round); }
void rounding_rintf(float *result, const float *x) { *result = rounded(*x, mpfr_roundeven); }
