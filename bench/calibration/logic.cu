#include <warpmark.cuh>

WM_BENCHMARK("32-bit logic")
WM_DOCUMENTED_RATE("logic")
WM_REFERENCE(calibration_logic)

// Three inputs fill the instruction, so that two operations cannot merge into one. Kepler has only two.
__device__ unsigned lop3(unsigned a, unsigned b, unsigned c) { return (a & b) ^ c; }
WM_VARIANT(lop3)
WM_SKIP_IF(lop3, __CUDA_ARCH__ < 500, "three-input logic needs sm_50")
