#include <warpmark.cuh>

WM_BENCHMARK("atomicAdd, by the lanes of a warp that share an address")
WM_REFERENCE(atomics_add)
WM_TYPE_PARAM(type, unsigned)
WM_SWEEP(space, global, shared)
WM_SWEEP(lanes, 1, 2, 4, 8, 16, 32)

__device__ type atomic_add(type *address, type value) { return atomicAdd(address, value); }
WM_VARIANT(atomic_add)
