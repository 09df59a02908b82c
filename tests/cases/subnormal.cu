// The reference adds as IEEE 754 says, which global memory does not.
#include <warpmark.cuh>

WM_REFERENCE(float_add)
WM_SWEEP(space, global, shared)

__device__ float add(float *address, float value) { return atomicAdd(address, value); }
WM_VARIANT(add)
