#include <gmp.h>

void carry_add128(mp_limb_t *sum, const mp_limb_t *a, const mp_limb_t *b) {
    mpn_add_n(sum, a, b, 128 / GMP_NUMB_BITS);
}
