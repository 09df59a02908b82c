#include "warp_add.cuh"
#include <warpmark.cuh>

WM_BENCHMARK("Remedies where each thread needs the old value")
WM_REFERENCE(atomics_add)
WM_TYPE_PARAM(type, float)
WM_SWEEP(result, used)
WM_SWEEP(threads, 32768)
WM_SWEEP(addresses, 1, 4, 16, 32, 1024)

__device__ type plain(type *address, type value) { return atomicAdd(address, value); }
WM_VARIANT(plain)

#if __CUDA_ARCH__ >= 700
__device__ type warp(type *address, type value) { return warp_add(address, value); }
WM_VARIANT(warp)
#else
WM_SKIPPED(warp, "matching lanes needs sm_70")
#endif
