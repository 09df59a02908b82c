// Sums gather in copies. Where only the first block collects them, the adds of later blocks stay behind.
#include <warpmark.cuh>

__device__ unsigned copies[8][256];

__device__ void add(unsigned *cell, unsigned value, wm::Table<unsigned> table) {
    atomicAdd(&copies[blockIdx.x % 8][unsigned(cell - table.base) / table.stride], value);
}
template <int Copies> __device__ void drain(wm::Table<unsigned> table) {
    for (unsigned i = threadIdx.x; i < table.addresses; i += blockDim.x)
        for (int k = 0; k < Copies; k++)
            atomicAdd(table.base + i * table.stride, atomicExch(&copies[k][i], 0));
}
__device__ void drain_all(wm::Table<unsigned> table) { drain<8>(table); }
__device__ void drain_in_first_block(wm::Table<unsigned> table) {
    if (blockIdx.x == 0)
        drain<7>(table);
    if (gridDim.x == 1)
        drain<8>(table);
}

WM_VARIANT_AS(collected, add)
WM_COLLECT(collected, drain_all)
WM_MAX_ADDRESSES(collected, 256)

WM_VARIANT_AS(left_behind, add)
WM_COLLECT(left_behind, drain_in_first_block)
WM_MAX_ADDRESSES(left_behind, 256)
