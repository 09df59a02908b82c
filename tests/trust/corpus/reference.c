/* The corpus's CPU references, each by a plainer method than its subject's where there is one. */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef unsigned __int128 Wide;

static __int128 clamped(__int128 x, int64_t low, int64_t high) { return x < low ? low : x > high ? high : x; }

/* An operand is aligned for its words, and not for a Wide. */
static Wide wide_at(const uint64_t *words) { return (Wide)words[1] << 64 | words[0]; }
static void put_wide(uint64_t *words, Wide x) { memcpy(words, &x, sizeof x); }

void count_bits(uint32_t *count, const uint64_t *x) { *count = (uint32_t)__builtin_popcountll(*x); }
void has_zero_byte(bool *found, const uint8_t *bytes) { *found = memchr(bytes, 0, 8) != NULL; }
void floor_log2(int *log, const uint64_t *x) { *log = 63 - __builtin_clzll(*x); }

void lower_case(uint8_t *lower, const uint8_t *text) {
    for (int i = 0; i < 8; i++)
        lower[i] = text[i] >= 'A' && text[i] <= 'Z' ? (uint8_t)(text[i] - 'A' + 'a') : text[i];
}

void crc32_word(uint32_t *next, const uint32_t *crc, const uint32_t *word) {
    *next = *crc ^ *word;
    for (int bit = 0; bit < 32; bit++)
        *next = *next >> 1 ^ (*next & 1 ? 0xedb88320 : 0);
}

void subtract_saturated(int64_t *difference, const int64_t *a, const int64_t *b) {
    *difference = (int64_t)clamped((__int128)*a - *b, INT64_MIN, INT64_MAX);
}

void q16_multiply(int32_t *product, const int32_t *a, const int32_t *b) {
    *product = (int32_t)clamped(((__int128)*a * *b + 32768) >> 16, INT32_MIN, INT32_MAX);
}

void add_bytes_saturated(uint8_t *sum, const uint8_t *a, const uint8_t *b) {
    for (int i = 0; i < 4; i++)
        sum[i] = (uint8_t)clamped(a[i] + b[i], 0, UINT8_MAX);
}

void divide_by_ten(uint64_t *quotient, const uint64_t *x) { *quotient = *x / 10; }
void barrett_reduce(uint32_t *rest, const uint64_t *x) { *rest = (uint32_t)(*x % 998244353); }

void montgomery_product(uint32_t *product, const uint32_t *a, const uint32_t *b) {
    const uint64_t prime = 2013265921, inverse_of_radix = 943718400;
    *product = (uint32_t)((uint64_t)*a * *b % prime * inverse_of_radix % prime);
}

void mersenne61(uint64_t *product, const uint64_t *a, const uint64_t *b) {
    *product = (uint64_t)((Wide)*a * *b % ((1ULL << 61) - 1));
}

void add128(uint64_t *sum, const uint64_t *a, const uint64_t *b) { put_wide(sum, wide_at(a) + wide_at(b)); }

void multiply_add_add(uint64_t *result, const uint64_t *a, const uint64_t *b, const uint64_t *c,
                      const uint64_t *d) {
    put_wide(result, (Wide)*a * *b + *c + *d);
}

void add256(uint64_t *sum, const uint64_t *a, const uint64_t *b) {
    Wide running = 0;
    for (int i = 0; i < 4; i++) {
        running = (running >> 64) + a[i] + b[i];
        sum[i] = (uint64_t)running;
    }
}

void grid_size(uint32_t *blocks, const uint64_t *items, const uint32_t *threads) {
    *blocks = (uint32_t)clamped(*items / *threads + (*items % *threads != 0), 0, INT32_MAX);
}

void blend(uint8_t *pixel, const uint8_t *over, const uint8_t *under) {
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)((over[i] * over[3] + under[i] * (255 - over[3]) + 127) / 255);
    pixel[3] = under[3];
}

void quantise(int8_t *step, const float *x, const float *scale, const int *zero) {
    *step = (int8_t)clamped(lrintf(*x / *scale) + *zero, INT8_MIN, INT8_MAX);
}

void clamp_between(double *result, const double *x, const double *low, const double *high) {
    *result = isless(*x, *low) ? *low : isgreater(*x, *high) ? *high : *x;
}

void interpolate(float *result, const float *a, const float *b, const float *t) {
    *result = *a + *t * (*b - *a);
}

void two_sum(double *result, const double *a, const double *b) {
    double sum = *a + *b, from_b = sum - *a, from_a = sum - from_b;
    result[0] = sum;
    result[1] = (*a - from_a) + (*b - from_b);
}

void complex_multiply(float *product, const float *a, const float *b) {
    product[0] = a[0] * b[0] - a[1] * b[1];
    product[1] = a[0] * b[1] + a[1] * b[0];
}

void orientation(int *side, const int *a, const int *b, const int *c) {
    __int128 area = 0;
    const int *corner[] = {a, b, c, a};
    for (int i = 0; i < 3; i++)
        area += (__int128)corner[i][0] * corner[i + 1][1] - (__int128)corner[i][1] * corner[i + 1][0];
    *side = (int)clamped(area, -1, 1);
}

void max_float(float *next, const float *old, const float *value) { *next = fmaxf(*old, *value); }
void multiply(uint32_t *next, const uint32_t *old, const uint32_t *value) { *next = *old * *value; }
void add_float(float *next, const float *old, const float *value) { *next = *old + *value; }
void add_short(uint16_t *next, const uint16_t *old, const uint16_t *value) {
    *next = (uint16_t)(*old + *value);
}
void min_read_first(int *next, const int *old, const int *value) { *next = *value < *old ? *value : *old; }
void add_in_halves(uint64_t *next, const uint64_t *old, const uint64_t *value) { *next = *old + *value; }
void add_unsigned(uint32_t *next, const uint32_t *old, const uint32_t *value) { *next = *old + *value; }
