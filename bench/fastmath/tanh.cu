#include "bounds.cuh"

WM_BENCHMARK("Hyperbolic tangent of a float")
WM_OPERANDS("x")
WM_TIMED_DOMAIN("x=-5..5")
WM_REFERENCE(fastmath_tanh)
WM_VECTOR("inf -> 1")

__device__ WmTolerance relative(double, double) { return {0, 0, 1.0 / 2048}; }

__device__ double exact(double x) { return tanh(x); }
WM_EXACT_VALUE(exact)

__device__ float standard(float x) { return tanhf(x); }
WM_VARIANT(standard)
WM_BOUND(standard, "2 ULP", wm::ulps<2>)

#if __CUDA_ARCH__ >= 750 && __CUDACC_VER_MAJOR__ >= 11
// From CUDA 12.8 on this is called __tanhf.
__device__ float intrinsic(float x) {
    asm("tanh.approx.f32 %0, %0;" : "+f"(x));
    return x;
}
WM_VARIANT(intrinsic)
WM_BOUND(intrinsic, "2^-11 relative", relative)
#else
WM_SKIPPED(intrinsic, "tanh.approx needs sm_75 and CUDA 11")
#endif

__device__ float fast_math(float x) { return tanhf(x); }
WM_VARIANT(fast_math)
WM_FLAGS(fast_math, FAST_MATH)
WM_BOUND(fast_math, "2^-11 relative", relative)
