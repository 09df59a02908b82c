#include <math.h>
#include <stdint.h>

void calibration_fp32_fma(float *r, const float *a, const float *b, const float *c) { *r = fmaf(*a, *b, *c); }
void calibration_fp64_fma(double *r, const double *a, const double *b, const double *c) {
    *r = fma(*a, *b, *c);
}
void calibration_imad(uint32_t *r, const uint32_t *a, const uint32_t *b, const uint32_t *c) {
    *r = *a * *b + *c;
}
void calibration_logic(uint32_t *r, const uint32_t *a, const uint32_t *b, const uint32_t *c) {
    *r = (*a & *b) | (*a & *c) | (*b & *c);
}
void calibration_shift(uint32_t *r, const uint32_t *a, const uint32_t *b) { *r = *a >> *b; }
void calibration_compare(int32_t *r, const int32_t *a, const int32_t *b) { *r = *a < *b ? *a : *b; }
void calibration_add_with_carry(uint64_t *r, const uint64_t *a, const uint64_t *b) {
    *r = *a + *b + (*a << 32);
}
void calibration_popc(uint32_t *r, const uint32_t *a) { *r = (uint32_t)__builtin_popcount(*a); }
void calibration_special_function(float *r, const float *a) { *r = (float)exp2((double)*a); }
void calibration_float_to_int(int32_t *r, const float *a) { *r = (int32_t)*a; }
void calibration_add_64(uint64_t *result, const uint64_t *a, const uint64_t *b) { *result = *a + *b; }
