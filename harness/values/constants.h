/* The numbers that compiled code holds. Faults gather at them: a comparison is off by one at its constant, and
 * a reduction at the multiples of its modulus. */
#pragma once

#include "values/value.h"

typedef struct {
    GArray *integers; /* of guint64; a negative one has its sign extended */
    GArray *reals;    /* of double */
    GPtrArray *wide;  /* of GBytes: lists of limbs, as one number from its least byte */
} Constants;

Constants *constants_new(void);
void constants_free(Constants *constants);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Constants, constants_free)

/* Adds the operands and tables of PTX, and the divisors that its multiplications stand for. */
void constants_add_ptx(Constants *constants, const char *ptx);

/* Adds each list of numbers in braces, whose limbs the compiler scatters beyond recognition. */
void constants_add_lists(Constants *constants, const char *source);

/* Those that suit a field, each as its bits in whole 64-bit words. */
GArray *constants_for(const Constants *constants, WmField field);
