// Approximations with planted faults, which only a sweep of every float can find.
#include <warpmark.cuh>

WM_OPERANDS("x")
WM_REFERENCE(twice)

#ifdef SLOPPY
__device__ double exact(double x) { return 2.000001 * x; }
#else
__device__ double exact(double x) { return 2 * x; }
#endif
WM_EXACT_VALUE(exact)

__device__ float right(float x) { return 2 * x; }
WM_VARIANT(right)

__device__ float spike(float x) { return __uint_as_float(__float_as_uint(2 * x) + (x == 123.456f ? 5 : 0)); }
WM_VARIANT_AS(promises, spike)
WM_WITHIN(promises, "4 ulp")

WM_VARIANT_AS(claims, spike)
WM_BOUND(claims, "4 ULP", wm::ulps<4>)

WM_VARIANT_AS(promises_and_claims, spike)
WM_WITHIN(promises_and_claims, "4 ulp")
WM_BOUND(promises_and_claims, "8 ULP", wm::ulps<8>)

__device__ WmTolerance below_100(double, double x) { return x < 100 ? WmTolerance{1} : wm::no_bound(); }
WM_VARIANT_AS(claims_elsewhere, spike)
WM_BOUND(claims_elsewhere, "1 ULP below 100", below_100)

__device__ float hole(float x) { return x == 7654.321f ? __int_as_float(0x7fffffff) : 2 * x; }
WM_VARIANT(hole)
WM_BOUND(hole, "none", wm::no_bound)

WM_VARIANT_AS(flushing, right)
WM_FLAGS(flushing, "-ftz=true")
WM_BOUND(flushing, "none", wm::no_bound)
