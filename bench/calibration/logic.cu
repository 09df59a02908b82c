#include <warpmark.cuh>

WM_BENCHMARK("32-bit logic")
WM_DOCUMENTED_RATE("logic")
WM_REFERENCE(calibration_logic)

// The majority of three. They fill the instruction, so that two operations cannot merge into one.
#if __CUDA_ARCH__ >= 500
__device__ unsigned lop3(unsigned a, unsigned b, unsigned c) {
    asm("lop3.b32 %0, %0, %1, %2, 0xe8;" : "+r"(a) : "r"(b), "r"(c));
    return a;
}
WM_VARIANT(lop3)
#else
WM_SKIPPED(lop3, "three-input logic needs sm_50")
#endif
