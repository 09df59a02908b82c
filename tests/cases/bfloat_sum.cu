// Eight bits of precision soon absorb an addend, even where the signs are random.
#include <cuda_bf16.h>
#include <warpmark.cuh>

WM_SWEEP(threads, 2048)

__device__ void native(__nv_bfloat16 *cell, __nv_bfloat16 value) { atomicAdd(cell, value); }
WM_VARIANT(native)
