// Pairs of 16-bit floats.
#include <cuda_bf16.h>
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

WM_BENCHMARK("brain_norm")
WM_TIMED_DOMAIN("a=-2..2, b=-2..2")
__device__ __nv_bfloat162 packed(__nv_bfloat162 a, __nv_bfloat162 b) { return __hfma2(a, a, __hmul2(b, b)); }
WM_VARIANT(packed)

WM_BENCHMARK("brain_dot")
WM_TIMED_DOMAIN("a=-2..2, b=-2..2")
__device__ float in_floats(__nv_bfloat162 a, __nv_bfloat162 b) {
    return __low2float(a) * __low2float(b) + __high2float(a) * __high2float(b);
}
WM_VARIANT(in_floats)

WM_BENCHMARK("brain_root")
WM_TIMED_DOMAIN("x=0.5..100")
__device__ __nv_bfloat162 packed(__nv_bfloat162 x) { return h2sqrt(x); }
WM_VARIANT(packed)

WM_BENCHMARK("brain_silu")
WM_TIMED_DOMAIN("x=-6..6")
__device__ __nv_bfloat162 in_floats(__nv_bfloat162 x) {
    float2 v = __bfloat1622float2(x);
    return __floats2bfloat162_rn(__fdividef(v.x, 1 + __expf(-v.x)), __fdividef(v.y, 1 + __expf(-v.y)));
}
WM_VARIANT(in_floats)

WM_BENCHMARK("narrow")
WM_TIMED_DOMAIN("v=-100..100")
__device__ __nv_bfloat162 to_brain(float2 v) { return __float22bfloat162_rn(v); }
WM_VARIANT(to_brain)
