#include <warpmark.cuh>

WM_BENCHMARK("atomicAdd in shared memory, by addresses in each block")
WM_REFERENCE(atomics_add)
WM_TYPE_PARAM(type, unsigned, float)
WM_SWEEP(space, shared)
WM_SWEEP(addresses, 1, 2, 4, 8, 16, 32, 64, 256)

__device__ type atomic_add(type *address, type value) { return atomicAdd(address, value); }
WM_VARIANT(atomic_add)
