// Plays a compiler that gets mul.hi.s64 of 0 and -1 wrong at one level alone.
#include <stdint.h>
#include <warpmark.cuh>

WM_REFERENCE(multiply_high)

__device__ int64_t high(int64_t a, int64_t b) {
#ifdef __CUDACC_DEBUG__
    if (a == 0 && b == -1)
        return -1;
#endif
    return __mul64hi(a, b);
}
WM_VARIANT(high)
