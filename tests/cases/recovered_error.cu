// Kahan's determinant. Its first fma recovers a rounding error, which no contraction excuses the loss of.
#include <warpmark.cuh>

#ifndef NO_REFERENCE
WM_REFERENCE(reference)
#endif
WM_DOMAIN("a=1..2, b=1..2, c=1..2, d=1..2")
WM_TOLERANCE("2 ulp")

__device__ float kahan(float a, float b, float c, float d) {
    float w = __fmul_rn(b, c);
    return __fadd_rn(fmaf(a, d, -w), fmaf(-b, c, w));
}
WM_VARIANT(kahan)

__device__ float naive(float a, float b, float c, float d) { return a * d - b * c; }
WM_VARIANT(naive)

__device__ float sign_slip(float a, float b, float c, float d) {
    float w = __fmul_rn(b, c);
    return __fadd_rn(fmaf(a, d, -w), fmaf(b, c, -w));
}
WM_VARIANT(sign_slip)
