/* For CPU references that use MPFR. */
#pragma once

#include <float.h>
#include <mpfr.h>

/* Declares a number that holds a double exactly. */
#define EXACTLY(name, x)                                                                                       \
    MPFR_DECL_INIT(name, DBL_MANT_DIG);                                                                        \
    mpfr_set_d(name, x, MPFR_RNDN)

/* `cut` was rounded toward zero. If that lost anything, an odd last digit now stands for it, so that rounding
 * it to at least two digits fewer gives the right answer in any direction, for subnormals and overflow too. */
static inline void round_to_odd(mpfr_ptr cut, int inexact) {
    if (inexact && mpfr_min_prec(cut) < mpfr_get_prec(cut))
        (inexact < 0 ? mpfr_nextabove : mpfr_nextbelow)(cut);
}
