// Ways to add into a table of `type`, for a benchmark that has declared that parameter.
#include "returning.cuh"

WM_DOMAIN("old=1..1000000, value=1..100")

using Table = wm::Table<type>;
__device__ unsigned key_of(type *address, Table table) { return unsigned(address - table.base) / table.stride; }

// The block sums in shared memory, and then adds each of its sums once.
constexpr unsigned BINS = 4096;
__shared__ type bins[BINS];

__device__ void clear_bins(Table table) {
    for (unsigned key = threadIdx.x; key < table.addresses; key += blockDim.x)
        bins[key] = 0;
}
__device__ void per_block(type *address, type value, Table table) {
    atomicAdd(&bins[key_of(address, table)], value);
}
__device__ void flush_bins(Table table) {
    for (unsigned key = threadIdx.x; key < table.addresses; key += blockDim.x)
        if (bins[key] != 0)
            atomicAdd(table.base + key * table.stride, bins[key]);
}
WM_VARIANT(per_block)
WM_BEGIN(per_block, clear_bins)
WM_FLUSH(per_block, flush_bins)
WM_MAX_ADDRESSES(per_block, BINS)

// Each thread has sums of its own, which need no atomics. A warp then gathers each key's.
constexpr unsigned PRIVATE_BINS = 16;
__shared__ type private_bins[PRIVATE_BINS][WM_BLOCK];

__device__ type sum_of_lanes(type sum) {
    for (int distance = 16; distance > 0; distance /= 2)
        sum += __shfl_xor_sync(~0u, sum, distance);
    return sum;
}
__device__ void clear_own(Table table) {
    for (unsigned key = 0; key < table.addresses; key++)
        private_bins[key][threadIdx.x] = 0;
}
__device__ void per_thread(type *address, type value, Table table) {
    private_bins[key_of(address, table)][threadIdx.x] += value;
}
__device__ void gather(Table table) {
    for (unsigned key = threadIdx.x / 32; key < table.addresses; key += WM_BLOCK / 32) {
        type sum = 0;
        for (unsigned thread = threadIdx.x % 32; thread < WM_BLOCK; thread += 32)
            sum += private_bins[key][thread];
        sum = sum_of_lanes(sum);
        if (threadIdx.x % 32 == 0)
            atomicAdd(table.base + key * table.stride, sum);
    }
}
WM_VARIANT(per_thread)
WM_BEGIN(per_thread, clear_own)
WM_FLUSH(per_thread, gather)
WM_MAX_ADDRESSES(per_thread, PRIVATE_BINS)

// Blocks are dealt out over copies of the table, which are added up once, at the end.
constexpr unsigned COPIES = 64, COPY_CELLS = 4096;
__device__ type copies[COPIES][COPY_CELLS + 32];

__device__ void replicated(type *address, type value, Table table) {
    atomicAdd(&copies[blockIdx.x % COPIES][key_of(address, table)], value);
}
__device__ void drain(Table table) {
    for (unsigned key = threadIdx.x; key < table.addresses; key += blockDim.x)
        atomicAdd(table.base + key * table.stride, atomicExch(&copies[blockIdx.x % COPIES][key], type(0)));
}
WM_VARIANT(replicated)
WM_COLLECT(replicated, drain)
WM_MAX_ADDRESSES(replicated, COPY_CELLS)
