#include <gmp.h>
#include <stdint.h>
#include <warpmark_reference.h>

_Static_assert(GMP_NUMB_BITS == 64, "a uint64_t is taken for one limb");

static mp_size_t limbs_of(const WmParams *params) { return wm_param_number(params, "bits") / GMP_NUMB_BITS; }

/* Modulo 2^128, a signed product is the product of the sign-extended operands. */
void multiply_product64(mp_limb_t *result, const mp_limb_t *a, const mp_limb_t *b, const WmParams *params) {
    const char *part = wm_param(params, "part");
    mp_limb_t extend = strstr(part, "Signed") ? GMP_NUMB_MAX : 0, product[4];
    mpn_mul_n(product, (mp_limb_t[]){*a, *a >> 63 ? extend : 0}, (mp_limb_t[]){*b, *b >> 63 ? extend : 0}, 2);
    mpn_copyi(result, product + (strstr(part, "High") != NULL), strstr(part, "Full") ? 2 : 1);
}

void multiply_modular64(mp_limb_t *result, const mp_limb_t *a, const mp_limb_t *b, const mp_limb_t *m) {
    mp_limb_t product[2];
    mpn_mul_n(product, a, b, 1);
    *result = mpn_mod_1(product, 2, *m);
}

void multiply_goldilocks(mp_limb_t *result, const mp_limb_t *a, const mp_limb_t *b) {
    multiply_modular64(result, a, b, &(mp_limb_t){0xffffffff00000001});
}

/* A 32-bit operand arrives, and its result leaves, in a zeroed word. */
void multiply_remainder(mp_limb_t *result, const mp_limb_t *n, const mp_limb_t *d) {
    *result = mpn_mod_1(n, 1, *d);
}

void multiply_product(mp_limb_t *result, const mp_limb_t *a, const mp_limb_t *b, const WmParams *params) {
    mpn_mul_n(result, a, b, limbs_of(params));
}

void multiply_square(mp_limb_t *result, const mp_limb_t *a, const WmParams *params) {
    mpn_sqr(result, a, limbs_of(params));
}

void multiply_montgomery(mp_limb_t *result, const mp_limb_t *a, const mp_limb_t *b, const mp_limb_t *m,
                         const WmParams *params) {
    mp_size_t limbs = limbs_of(params);
    mpz_t x, view, modulus;
    mpz_init(x);
    mpz_roinit_n(modulus, m, limbs);
    mpz_setbit(x, (mp_bitcnt_t)limbs * GMP_NUMB_BITS);
    mpz_invert(x, x, modulus);
    mpz_mul(x, x, mpz_roinit_n(view, a, limbs));
    mpz_mul(x, x, mpz_roinit_n(view, b, limbs));
    mpz_mod(x, x, modulus);
    for (mp_size_t i = 0; i < limbs; i++)
        result[i] = mpz_getlimbn(x, i);
    mpz_clear(x);
}
