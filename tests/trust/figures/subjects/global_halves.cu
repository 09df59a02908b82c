// Atomics on pairs of 16-bit floats. Values of both signs keep a sum from growing until it absorbs them.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

WM_SWEEP(space, global)

WM_BENCHMARK("weights")
WM_TIMED_DOMAIN("value=-1..1")
WM_SWEEP(addresses, 131072)
WM_SWEEP(threads, 262144)
__device__ void add(half2 *cell, half2 value) { atomicAdd(cell, value); }
WM_VARIANT(add)

WM_BENCHMARK("embeddings")
WM_TIMED_DOMAIN("value=-1..1")
WM_SWEEP(addresses, 262144)
WM_SWEEP(keys, uniform)
WM_SWEEP(threads, 262144)
__device__ void add(__nv_bfloat162 *cell, __nv_bfloat162 value) { atomicAdd(cell, value); }
WM_VARIANT(add)
