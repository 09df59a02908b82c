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
#define fmaf(a, b, c) ((float)(a) * (float)(b) + (float)(c))
#define fma(a, b, c) ((double)(a) * (double)(b) + (double)(c))
#endif

#endif
