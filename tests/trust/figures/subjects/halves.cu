// Pairs of half-precision floats.
#include <cuda_fp16.h>

WM_BENCHMARK("lerp")
WM_TIMED_DOMAIN("a=-1..1, b=-1..1, t=0..1")
__device__ half2 packed(half2 a, half2 b, half2 t) { return __hfma2(t, __hsub2(b, a), a); }
WM_VARIANT(packed)
__device__ half2 in_floats(half2 a, half2 b, half2 t) {
    float2 x = __half22float2(a), y = __half22float2(b), s = __half22float2(t);
    return __floats2half2_rn(x.x + s.x * (y.x - x.x), x.y + s.y * (y.y - x.y));
}
WM_VARIANT(in_floats)

WM_BENCHMARK("cubic")
WM_TIMED_DOMAIN("x=-1..1")
__device__ half2 horner(half2 x) {
    half2 c = __float2half2_rn(0.3f);
    return __hfma2(__hfma2(__hfma2(x, c, c), x, c), x, c);
}
WM_VARIANT(horner)

WM_BENCHMARK("exponential")
WM_TIMED_DOMAIN("x=-4..4")
__device__ half2 packed(half2 x) { return h2exp(x); }
WM_VARIANT(packed)

WM_BENCHMARK("quotient")
WM_TIMED_DOMAIN("a=-8..8, b=1..8")
__device__ half2 divide(half2 a, half2 b) { return __h2div(a, b); }
WM_VARIANT(divide)
__device__ half2 by_reciprocal(half2 a, half2 b) { return __hmul2(a, h2rcp(b)); }
WM_VARIANT(by_reciprocal)

WM_BENCHMARK("leaky_relu")
WM_TIMED_DOMAIN("x=-4..4")
__device__ half2 by_max(half2 x) { return __hmax2(x, __hmul2(x, __float2half2_rn(0.1f))); }
WM_VARIANT(by_max)

WM_BENCHMARK("complex_product")
WM_TIMED_DOMAIN("a=-1..1, b=-1..1")
__device__ half2 packed(half2 a, half2 b) { return __hcmadd(a, b, __float2half2_rn(0)); }
WM_VARIANT(packed)
