#include <math.h>
#include <stdint.h>
#include <warpmark_reference.h>

void add128(__uint128_t *r, const __uint128_t *a, const __uint128_t *b) { *r = *a + *b; }
void add64_high(uint32_t *r, const uint64_t *a, const uint64_t *b) { *r = (uint32_t)((*a + *b) >> 32); }
void multiply_high(int64_t *r, const int64_t *a, const int64_t *b) {
    *r = (int64_t)((__int128_t)*a * *b >> 64);
}
void round_away(float *r, const float *x) { *r = roundf(*x); }
void add32(uint32_t *next, const uint32_t *old, const uint32_t *value) { *next = *old + *value; }
void increment(uint32_t *next, const uint32_t *old, const uint32_t *limit) {
    *next = *old >= *limit ? 0 : *old + 1;
}
void float_max(float *next, const float *old, const float *value) {
    *next = *value > *old || (*value == *old && !signbit(*value)) ? *value : *old;
}
void float_add(float *next, const float *old, const float *value) { *next = *old + *value; }

void twice(double *result, const float *x) { *result = 2.0 * *x; }
void negated(float *result, const float *x) { *result = -*x; }
void multiply_add(float *result, const float *a, const float *b, const float *c) { *result = *a * *b + *c; }
