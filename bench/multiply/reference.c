#include <gmp.h>

void multiply_full64(mp_limb_t *product, const mp_limb_t *a, const mp_limb_t *b) {
    mpn_mul_n(product, a, b, 64 / GMP_NUMB_BITS);
}
