// Ways to add a float, with no reference and no domain. All but the last are right.
#include <warpmark.cuh>

WM_SWEEP(addresses, 1, 48)
WM_SWEEP(threads, 4096)

__device__ void native(float *cell, float value) { atomicAdd(cell, value); }
WM_VARIANT(native)

__device__ float by_swap(float *cell, float value) {
    unsigned *bits = reinterpret_cast<unsigned *>(cell), old = *static_cast<volatile unsigned *>(bits), assumed;
    do
        assumed = old, old = atomicCAS(bits, assumed, __float_as_uint(__uint_as_float(assumed) + value));
    while (old != assumed);
    return __uint_as_float(old);
}
WM_VARIANT(by_swap)

__device__ void per_warp(float *cell, float value) {
    for (int distance = 16; distance > 0; distance /= 2)
        value += __shfl_down_sync(~0u, value, distance);
    if (threadIdx.x % 32 == 0)
        atomicAdd(cell, value);
}
WM_VARIANT(per_warp)
WM_MAX_ADDRESSES(per_warp, 1)

__shared__ float bins[64];
__device__ void clear(wm::Table<float>) {
    if (threadIdx.x < 64)
        bins[threadIdx.x] = 0;
}
__device__ void per_block(float *cell, float value, wm::Table<float> table) {
    atomicAdd(&bins[unsigned(cell - table.base) / table.stride], value);
}
__device__ void flush(wm::Table<float> table) {
    if (threadIdx.x < table.addresses)
        atomicAdd(table.base + threadIdx.x * table.stride, bins[threadIdx.x]);
}
WM_VARIANT(per_block)
WM_BEGIN(per_block, clear)
WM_FLUSH(per_block, flush)
WM_MAX_ADDRESSES(per_block, 64)

// The same, but the blocks race each other when they flush.
__device__ void flush_plainly(wm::Table<float> table) {
    if (threadIdx.x < table.addresses)
        table.base[threadIdx.x * table.stride] += bins[threadIdx.x];
}
WM_VARIANT_AS(racy_flush, per_block)
WM_BEGIN(racy_flush, clear)
WM_FLUSH(racy_flush, flush_plainly)
WM_MAX_ADDRESSES(racy_flush, 64)
