#include <warpmark.cuh>

WM_OPERANDS("x")
WM_DOMAIN("x=0..1000000")

__device__ unsigned before(unsigned x) { return __brev(x); }
WM_VARIANT(before)

__device__ unsigned faults(unsigned x) { return *reinterpret_cast<volatile unsigned *>(16ull * x); }
WM_VARIANT(faults)

// Far past the test's time limit, yet over by itself in a few seconds.
__device__ unsigned endless(unsigned x) {
    for (long long start = clock64(); x == 7 && clock64() - start < 6000000000;)
        continue;
    return __brev(x);
}
WM_VARIANT(endless)

WM_VARIANT_AS(after, before)
