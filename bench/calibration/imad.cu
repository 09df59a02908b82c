#include <warpmark.cuh>

WM_BENCHMARK("32-bit integer multiply-add")
WM_DOCUMENTED_RATE("imad")
WM_REFERENCE(calibration_imad)

__device__ unsigned imad(unsigned a, unsigned b, unsigned c) { return a * b + c; }
WM_VARIANT(imad)
