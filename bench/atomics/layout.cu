#include <warpmark.cuh>

WM_BENCHMARK("atomicAdd on counters a sector or a line apart")
WM_REFERENCE(atomics_add)
WM_TYPE_PARAM(type, unsigned)
WM_SWEEP(stride, 4, 32, 128)
WM_SWEEP(addresses, 8, 32, 1024, 16384)

__device__ type atomic_add(type *address, type value) { return atomicAdd(address, value); }
WM_VARIANT(atomic_add)
