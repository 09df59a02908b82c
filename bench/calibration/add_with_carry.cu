#include <warpmark.cuh>

WM_BENCHMARK("32-bit add with carry")
WM_DOCUMENTED_RATE("add_with_carry")
WM_REFERENCE(calibration_add_with_carry)
WM_OPS_PER_CALL(2)

// Each half is one add, and the upper takes the lower's carry. With only two terms the compiler would give the
// upper half to the multiplier, and the pair would run at twice the adder's rate.
__device__ unsigned long long add3(unsigned long long a, unsigned long long b, unsigned long long c) { return a + b + c; }
WM_VARIANT(add3)
