// CAS loops whose cells stop changing, unless their start and their values are chosen for them.
#include <warpmark.cuh>

enum Op { Capped, Wrapping, Least, Masking };
WM_PARAM(op, Capped, Wrapping, Least, Masking)
WM_SWEEP(threads, 1024)

__device__ unsigned combine(unsigned old, unsigned value) {
    switch (op) {
    case Capped: return min(1ull * old + value, 1000000ull);
    case Wrapping: return (old % 1000 + value % 1000) % 1000;
    case Least: return min(old, value);
    default: return old & value;
    }
}

__device__ void retry(unsigned *cell, unsigned value) {
    for (unsigned seen = *static_cast<volatile unsigned *>(cell), assumed; combine(seen, value) != seen;)
        if ((seen = atomicCAS(cell, assumed = seen, combine(seen, value))) == assumed)
            break;
}
WM_VARIANT(retry)
