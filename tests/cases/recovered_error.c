#include <math.h>

void reference(float *result, const float *a, const float *b, const float *c, const float *d);

void reference(float *result, const float *a, const float *b, const float *c, const float *d) {
    const float w = *b * *c;
    *result = fmaf(*a, *d, -w) + fmaf(-*b, *c, w);
}
