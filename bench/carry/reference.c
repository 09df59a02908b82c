#include <gmp.h>
#include <warpmark_reference.h>

void carry_add(mp_limb_t *result, const mp_limb_t *a, const mp_limb_t *b, const WmParams *params) {
    mp_size_t limbs = wm_param_number(params, "bits") / GMP_NUMB_BITS;
    (strcmp(wm_param(params, "op"), "Sub") == 0 ? mpn_sub_n : mpn_add_n)(result, a, b, limbs);
}
