#include <warpmark.cuh>

WM_BENCHMARK("atomicAdd, as threads crowd onto fewer addresses")
WM_REFERENCE(atomics_add)
WM_TYPE_PARAM(type, unsigned, float)
WM_SWEEP(addresses, 1, 2, 4, 8, 16, 32, 64, 128, 256, 1024, 4096, 16384, 65536, 262144, 1048576)

__device__ type atomic_add(type *address, type value) { return atomicAdd(address, value); }
WM_VARIANT(atomic_add)
