// The first writer wins, so nothing happens unless the slot is empty.
#include <warpmark.cuh>

constexpr unsigned EMPTY = 0xdeadbeef;

__device__ unsigned racy_claim(unsigned *slot, unsigned key) {
    unsigned old = *(volatile unsigned *)slot;
    if (old == EMPTY)
        atomicExch(slot, key);
    return old;
}
WM_VARIANT(racy_claim)

__device__ unsigned claim(unsigned *slot, unsigned key) { return atomicCAS(slot, EMPTY, key); }
WM_VARIANT(claim)
