#include <warpmark.cuh>

WM_BENCHMARK("Special function: 2 to the power of a float")
WM_DOCUMENTED_RATE("special_function")
WM_REFERENCE(calibration_special_function)
WM_DOMAIN("a=-100..100")
WM_TOLERANCE("2 ulp")

// exp2f adds instructions that scale subnormal results.
__device__ float ex2(float a) {
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(a));
    return a;
}
WM_VARIANT(ex2)
