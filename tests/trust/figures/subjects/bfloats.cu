// Pairs of bfloat16.
#include <cuda_bf16.h>

WM_BENCHMARK("norm")
WM_TIMED_DOMAIN("a=-2..2, b=-2..2")
__device__ __nv_bfloat162 packed(__nv_bfloat162 a, __nv_bfloat162 b) { return __hfma2(a, a, __hmul2(b, b)); }
WM_VARIANT(packed)

WM_BENCHMARK("dot")
WM_TIMED_DOMAIN("a=-2..2, b=-2..2")
__device__ float in_floats(__nv_bfloat162 a, __nv_bfloat162 b) {
    return __low2float(a) * __low2float(b) + __high2float(a) * __high2float(b);
}
WM_VARIANT(in_floats)

WM_BENCHMARK("root")
WM_TIMED_DOMAIN("x=0.5..100")
__device__ __nv_bfloat162 packed(__nv_bfloat162 x) { return h2sqrt(x); }
WM_VARIANT(packed)

WM_BENCHMARK("silu")
WM_TIMED_DOMAIN("x=-6..6")
__device__ __nv_bfloat162 in_floats(__nv_bfloat162 x) {
    float2 v = __bfloat1622float2(x);
    return __floats2bfloat162_rn(__fdividef(v.x, 1 + __expf(-v.x)), __fdividef(v.y, 1 + __expf(-v.y)));
}
WM_VARIANT(in_floats)

WM_BENCHMARK("narrow")
WM_TIMED_DOMAIN("v=-100..100")
__device__ __nv_bfloat162 convert(float2 v) { return __float22bfloat162_rn(v); }
WM_VARIANT(convert)
