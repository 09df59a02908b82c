#include <warpmark.cuh>

WM_REFERENCE(increment)

__device__ unsigned builtin(unsigned *address, unsigned limit) { return atomicInc(address, limit); }
WM_VARIANT(builtin)
WM_OWN_VECTOR(builtin, "16, 16 -> 0")
WM_OWN_VECTOR(builtin, "20, 16 -> 0")

__device__ unsigned modulo(unsigned *address, unsigned limit) {
    unsigned old = *address;
    for (unsigned assumed = ~old; assumed != old;)
        assumed = old, old = atomicCAS(address, assumed, (assumed + 1ull) % (limit + 1ull));
    return old;
}
WM_VARIANT(modulo)
