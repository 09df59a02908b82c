#include <warpmark.cuh>

WM_BENCHMARK("32-bit add with carry")
WM_DOCUMENTED_RATE("add_with_carry")
WM_OPS_PER_CALL(2)

#if __CUDA_ARCH__ >= 700
WM_REFERENCE(calibration_add_with_carry)

// Two adds, of which the upper takes the lower's carry. Without its third term the compiler would give the
// upper one to the multiplier, and the pair would run at twice the adder's rate.
__device__ unsigned long long add_carry(unsigned long long a, unsigned long long b) {
    asm("{ .reg .u32 a0, a1, b0, b1, low, high;"
        "mov.b64 {a0, a1}, %0;"
        "mov.b64 {b0, b1}, %1;"
        "add.cc.u32 low, a0, b0;"
        "add.u32    high, a1, a0;"
        "addc.u32   high, high, b1;"
        "mov.b64 %0, {low, high}; }"
        : "+l"(a)
        : "l"(b));
    return a;
}
WM_VARIANT(add_carry)
#else
WM_REFERENCE(calibration_add_64)

// Before Volta a third term would be a third instruction, and the adder gets both halves without one.
__device__ unsigned long long add_carry(unsigned long long a, unsigned long long b) { return a + b; }
WM_VARIANT(add_carry)
#endif
