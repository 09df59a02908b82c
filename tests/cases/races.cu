#include <warpmark.cuh>

#ifndef NO_REFERENCE
WM_REFERENCE(add32)
#endif
WM_SWEEP(space, global, shared)
WM_SWEEP(addresses, 1, 64)

__device__ unsigned atomic(unsigned *address, unsigned value) { return atomicAdd(address, value); }
WM_VARIANT(atomic)

__device__ void not_atomic(unsigned *address, unsigned value) {
    *static_cast<volatile unsigned *>(address) += value;
}
WM_VARIANT(not_atomic)

// The memory ends up right, but the value returned is stale.
__device__ unsigned stale(unsigned *address, unsigned value) {
    unsigned old = *static_cast<volatile unsigned *>(address);
    atomicAdd(address, value);
    return old;
}
WM_VARIANT(stale)

__device__ unsigned cas_loop(unsigned *address, unsigned value) {
    unsigned old = *static_cast<volatile unsigned *>(address), assumed;
    do
        assumed = old, old = atomicCAS(address, assumed, assumed + value);
    while (old != assumed);
    return old;
}
WM_VARIANT(cas_loop)
