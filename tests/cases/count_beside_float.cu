#include <warpmark.cuh>

WM_TOLERANCE("2 ulp")
WM_DOMAIN("a=1..1000")

struct Parts {
    int whole;
    float inverse;
};

__device__ Parts exact(float a) { return {int(a), 1 / a}; }
WM_VARIANT(exact)

__device__ Parts quick(float a) { return {int(a), __fdividef(1, a)}; }
WM_VARIANT(quick)

__device__ Parts rounded(float a) { return {__float2int_rn(a), 1 / a}; }
WM_VARIANT(rounded)
