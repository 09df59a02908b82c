/* Comes before a benchmark or its CPU reference, and parts each fused multiply-add that the code spells out. If
 * two results then agree, contraction is all that parted them. Both compilers read this file. */
#ifndef WARPMARK_UNFUSED_ABI_H
#define WARPMARK_UNFUSED_ABI_H

#include <math.h>

#ifdef __CUDACC__
template <class A, class B, class C> __device__ auto wm_unfused(A a, B b, C c) { return a * b + c; }
namespace std {
using ::wm_unfused;
}
#define fmaf(...) wm_unfused<float, float, float>(__VA_ARGS__)
#define fma(...) wm_unfused(__VA_ARGS__)
#define __fmaf_rn(...) fmaf(__VA_ARGS__)
#define __fma_rn(...) wm_unfused<double, double, double>(__VA_ARGS__)
#ifdef WM_UNFUSE_HALVES
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#define __hfma(...) wm_unfused(__VA_ARGS__)
#define __hfma2(...) wm_unfused(__VA_ARGS__)
#endif
#else
/* Calls whose product and addend cancelled: parted, they lose the rounding error that they were to recover. */
__attribute__((weak, visibility("default"))) _Atomic unsigned long wm_cancellations;

#define WM_UNFUSED(Real, a, b, c)                                                                              \
    __extension__({                                                                                            \
        const Real wm_product = (Real)(a) * (Real)(b), wm_sum = wm_product + (Real)(c);                        \
        if (wm_sum == 0 && wm_product != 0)                                                                    \
            wm_cancellations++;                                                                                \
        wm_sum;                                                                                                \
    })
#define fmaf(a, b, c) WM_UNFUSED(float, a, b, c)
#define fma(a, b, c) WM_UNFUSED(double, a, b, c)
#endif

#endif
