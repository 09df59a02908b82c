#include <warpmark.cuh>

WM_BENCHMARK("atomicAdd on counters a sector or a line apart")
WM_REFERENCE(atomics_add)
WM_TYPE_PARAM(type, unsigned)
WM_SWEEP(stride, 4, 16, 32, 64, 128)
WM_SWEEP(addresses, 8, 32, 128, 256, 1024, 4096, 16384)

__device__ type atomic_add(type *address, type value) { return atomicAdd(address, value); }
WM_VARIANT(atomic_add)
