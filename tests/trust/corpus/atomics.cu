// Uses of the native atomics. Each leaves the same value in whatever order the threads come.
#include <stdint.h>
#include <warpmark.cuh>

template <class T> __device__ unsigned key_of(T *cell, wm::Table<T> table) {
    return unsigned(cell - table.base) / table.stride;
}

WM_BENCHMARK("Read before a minimum")
WM_REFERENCE(min_read_first)
WM_SWEEP(addresses, 1, 4096)
__device__ void min_read_first(int *cell, int value) {
    if (value < *(volatile int *)cell)
        atomicMin(cell, value);
}
WM_VARIANT(min_read_first)

WM_BENCHMARK("Set a bit unless it is set")
WM_DOMAIN("value=0..63")
WM_SWEEP(addresses, 1024)
__device__ void set_bit(unsigned long long *cell, unsigned value) {
    unsigned long long bit = 1ull << value;
    if ((*(volatile unsigned long long *)cell & bit) == 0)
        atomicOr(cell, bit);
}
WM_VARIANT(set_bit)

WM_BENCHMARK("The largest magnitude, as for a quantiser's scale")
WM_DOMAIN("old=1e-30..1e30, value=-1e30..1e30")
__device__ void max_magnitude(float *cell, float value) {
    atomicMax((int *)cell, __float_as_int(value) & 0x7fffffff);
}
WM_VARIANT(max_magnitude)

WM_BENCHMARK("Keep the nearest fragment, with its depth above its colour")
WM_SWEEP(addresses, 256)
__device__ void depth_test(unsigned long long *cell, unsigned long long value) {
    unsigned long long depth = value & 0xffffff;
    atomicMin(cell, depth << 32 | value >> 32);
}
WM_VARIANT(depth_test)

WM_BENCHMARK("Clear flags in a byte")
WM_SWEEP(addresses, 4096)
__device__ void clear_flags(uint8_t *cell, uint8_t value) {
    unsigned *word = (unsigned *)((size_t)cell & ~size_t(3));
    atomicAnd(word, ~(unsigned(value) << ((size_t)cell & 3) * 8));
}
WM_VARIANT(clear_flags)

WM_BENCHMARK("Add 64 bits as two words")
WM_REFERENCE(add_in_halves)
WM_SWEEP(addresses, 32)
__device__ void add_in_halves(unsigned long long *cell, unsigned long long value) {
    unsigned *halves = (unsigned *)cell;
    unsigned low = value;
    unsigned old = atomicAdd(&halves[0], low);
    atomicAdd(&halves[1], unsigned(value >> 32) + (old + low < old));
}
WM_VARIANT(add_in_halves)

WM_BENCHMARK("Accumulate a force in fixed point")
WM_DOMAIN("value=-1e6..1e6")
WM_SWEEP(addresses, 65536)
__device__ void add_force(unsigned long long *cell, float value) {
    atomicAdd(cell, __float2ll_rn(value * 4294967296.0f));
}
WM_VARIANT(add_force)

WM_BENCHMARK("Reserve bytes in multiples of 16")
WM_DOMAIN("value=1..100000")
WM_SWEEP(result, used)
__device__ unsigned long long reserve(unsigned long long *cell, unsigned value) {
    return atomicAdd(cell, (value + 15) / 16 * 16);
}
WM_VARIANT(reserve)

WM_BENCHMARK("One add for the lanes that share a cell, each of which gets its old value")
WM_SWEEP(addresses, 5)
WM_SWEEP(result, used)
__device__ unsigned warp_ticket(unsigned *cell, unsigned value) {
    unsigned peers = __match_any_sync(__activemask(), (unsigned long long)cell);
    int lane = threadIdx.x % 32, leader = __ffs(peers) - 1;
    unsigned total = 0, before = 0;
    for (unsigned rest = peers; rest != 0; rest &= rest - 1) {
        int source = __ffs(rest) - 1;
        unsigned theirs = __shfl_sync(peers, value, source);
        total += theirs;
        if (source < lane)
            before += theirs;
    }
    unsigned old = 0;
    if (lane == leader)
        old = atomicAdd(cell, total);
    return __shfl_sync(peers, old, leader) + before;
}
WM_VARIANT(warp_ticket)

WM_BENCHMARK("Count the values over a threshold, with one add for the lanes that share a cell")
WM_SWEEP(addresses, 3)
__device__ void warp_count(unsigned *cell, int value) {
    unsigned peers = __match_any_sync(__activemask(), (unsigned long long)cell);
    unsigned votes = __ballot_sync(peers, value > 1000) & peers;
    if (threadIdx.x % 32 == __ffs(peers) - 1)
        atomicAdd(cell, __popc(votes));
}
WM_VARIANT(warp_count)

WM_BENCHMARK("A histogram in each block")
WM_REFERENCE(add_unsigned)
WM_SWEEP(addresses, 100)
WM_SWEEP(keys, uniform)
__shared__ unsigned counts[256];
__device__ void clear_counts(wm::Table<unsigned> table) {
    for (unsigned key = threadIdx.x; key < table.addresses; key += blockDim.x)
        counts[key] = 0;
}
__device__ void block_histogram(unsigned *cell, unsigned value, wm::Table<unsigned> table) {
    atomicAdd(&counts[key_of(cell, table)], value);
}
__device__ void flush_counts(wm::Table<unsigned> table) {
    for (unsigned key = threadIdx.x; key < table.addresses; key += blockDim.x) {
        unsigned count = counts[key];
        if (count != 0)
            atomicAdd(table.base + key * table.stride, count);
    }
}
WM_VARIANT(block_histogram)
WM_BEGIN(block_histogram, clear_counts)
WM_FLUSH(block_histogram, flush_counts)
WM_MAX_ADDRESSES(block_histogram, 256)

WM_BENCHMARK("Sums of doubles in each block")
WM_DOMAIN("old=1..1000000, value=0.25..100")
WM_SWEEP(addresses, 16)
__shared__ double sums[64];
__device__ void clear_sums(wm::Table<double> table) {
    if (threadIdx.x < table.addresses)
        sums[threadIdx.x] = 0.0;
}
__device__ void block_sums(double *cell, double value, wm::Table<double> table) {
    atomicAdd(&sums[key_of(cell, table)], value);
}
__device__ void flush_sums(wm::Table<double> table) {
    if (threadIdx.x < table.addresses) {
        double sum = sums[threadIdx.x];
        atomicAdd(table.base + threadIdx.x * table.stride, sum);
    }
}
WM_VARIANT(block_sums)
WM_BEGIN(block_sums, clear_sums)
WM_FLUSH(block_sums, flush_sums)
WM_MAX_ADDRESSES(block_sums, 64)

WM_BENCHMARK("Maxima in each block")
WM_SWEEP(addresses, 32)
__shared__ int peaks[64];
__device__ void clear_peaks(wm::Table<int> table) {
    if (threadIdx.x < table.addresses)
        peaks[threadIdx.x] = -2147483647 - 1;
}
__device__ void block_maxima(int *cell, int value, wm::Table<int> table) {
    atomicMax(&peaks[key_of(cell, table)], value);
}
__device__ void flush_peaks(wm::Table<int> table) {
    if (threadIdx.x < table.addresses)
        atomicMax(table.base + threadIdx.x * table.stride, peaks[threadIdx.x]);
}
WM_VARIANT(block_maxima)
WM_BEGIN(block_maxima, clear_peaks)
WM_FLUSH(block_maxima, flush_peaks)
WM_MAX_ADDRESSES(block_maxima, 64)
