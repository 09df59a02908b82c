// The ways to add into a table of `type` that still return each old value.
#include "warp_add.cuh"

WM_REFERENCE(atomics_add)

__device__ type plain(type *address, type value) { return atomicAdd(address, value); }
WM_VARIANT(plain)

#if __CUDA_ARCH__ >= 700
__device__ type warp(type *address, type value) { return warp_add(address, value); }
WM_VARIANT(warp)
#else
WM_SKIPPED(warp, "matching lanes needs sm_70")
#endif
