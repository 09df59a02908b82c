// On so many addresses a timed loop's threads seldom meet, and still it loses most of its adds.
#include <warpmark.cuh>

WM_REFERENCE(add32)
WM_SWEEP(addresses, 16384, 65536)

__device__ void plain(unsigned *cell, unsigned value) { *static_cast<volatile unsigned *>(cell) += value; }
WM_VARIANT(plain)
