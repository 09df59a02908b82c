#include <warpmark.cuh>

WM_BENCHMARK("atomicAdd in shared memory, as a warp's addresses crowd onto fewer banks")
WM_REFERENCE(atomics_add)
WM_TYPE_PARAM(type, unsigned, float)
WM_SWEEP(space, shared)
WM_SWEEP(addresses, 32)
WM_SWEEP(stride, 4, 8, 16, 32, 64, 128, 132)

__device__ type atomic_add(type *address, type value) { return atomicAdd(address, value); }
WM_VARIANT(atomic_add)
