#include <warpmark.cuh>

WM_BENCHMARK("atomicAdd, by the SMs that take part")
WM_REFERENCE(atomics_add)
WM_TYPE_PARAM(type, unsigned)
WM_SWEEP(keys, uniform)
WM_SWEEP(addresses, 1, 65536)
WM_SWEEP(sms, 1, 2, 4, 8, 16, 32, 64, 128)

__device__ type atomic_add(type *address, type value) { return atomicAdd(address, value); }
WM_VARIANT(atomic_add)
