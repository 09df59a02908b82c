// Atomics in shared memory. Those that compile to a loop have a cell for each thread, and so never retry.
#include <stdint.h>

WM_SWEEP(space, shared)
WM_SWEEP(threads, 262144)

WM_BENCHMARK("total")
WM_TIMED_DOMAIN("value=1..1000")
WM_SWEEP(addresses, 1)
__device__ void each_lane(uint32_t *cell, uint32_t value) { atomicAdd(cell, value); }
WM_VARIANT(each_lane)
__device__ void each_warp(uint32_t *cell, uint32_t value) {
    uint32_t lanes = __activemask(), sum = __reduce_add_sync(lanes, value);
    if (threadIdx.x % 32 == __ffs(lanes) - 1)
        atomicAdd(cell, sum);
}
WM_VARIANT(each_warp)
WM_MAX_ADDRESSES(each_warp, 1)

WM_BENCHMARK("queues")
WM_TIMED_DOMAIN("value=1..16")
WM_SWEEP(addresses, 4)
WM_SWEEP(result, used)
__device__ uint32_t reserve(uint32_t *cell, uint32_t value) { return atomicAdd(cell, value); }
WM_VARIANT(reserve)

WM_BENCHMARK("peaks")
WM_TIMED_DOMAIN("value=0..2^31-1")
WM_SWEEP(addresses, 8)
__device__ void greatest(int *cell, int value) { atomicMax(cell, value); }
WM_VARIANT(greatest)

WM_BENCHMARK("parities")
WM_TIMED_DOMAIN("value=0..2^32-1")
WM_SWEEP(addresses, 16)
__device__ void toggle(uint32_t *cell, uint32_t value) { atomicXor(cell, value); }
WM_VARIANT(toggle)

WM_BENCHMARK("columns")
WM_TIMED_DOMAIN("value=1..1000")
WM_SWEEP(addresses, 32)
WM_SWEEP(stride, 128)
__device__ void on_one_bank(uint32_t *cell, uint32_t value) { atomicAdd(cell, value); }
WM_VARIANT(on_one_bank)

WM_BENCHMARK("skewed_columns")
WM_TIMED_DOMAIN("value=1..1000")
WM_SWEEP(addresses, 32)
WM_SWEEP(stride, 132)
__device__ void on_all_banks(uint32_t *cell, uint32_t value) { atomicAdd(cell, value); }
WM_VARIANT(on_all_banks)

WM_BENCHMARK("histogram")
WM_TIMED_DOMAIN("value=1..255")
WM_SWEEP(addresses, 256)
WM_SWEEP(keys, uniform)
__device__ void weighted(uint32_t *cell, uint32_t value) { atomicAdd(cell, value); }
WM_VARIANT(weighted)

WM_BENCHMARK("digits")
WM_TIMED_DOMAIN("value=0..1")
WM_SWEEP(addresses, 16)
WM_SWEEP(keys, uniform)
WM_SWEEP(result, used)
__device__ uint32_t two_counters_a_word(uint32_t *cell, uint32_t value) {
    return atomicAdd(cell, 1u << 16 * value);
}
WM_VARIANT(two_counters_a_word)

WM_BENCHMARK("slots")
WM_TIMED_DOMAIN("value=0..2^32-1")
WM_SWEEP(addresses, 1024)
WM_SWEEP(keys, uniform)
WM_SWEEP(result, used)
__device__ uint32_t exchange(uint32_t *cell, uint32_t value) { return atomicExch(cell, value); }
WM_VARIANT(exchange)

WM_BENCHMARK("partial_sums")
WM_TIMED_DOMAIN("value=-1..1")
WM_SWEEP(addresses, 256)
__device__ void add(float *cell, float value) { atomicAdd(cell, value); }
WM_VARIANT(add)

WM_BENCHMARK("double_sums")
WM_TIMED_DOMAIN("value=-1..1")
WM_SWEEP(addresses, 256)
__device__ void add(double *cell, double value) { atomicAdd(cell, value); }
WM_VARIANT(add)

WM_BENCHMARK("wide_counts")
WM_TIMED_DOMAIN("value=0..2^40")
WM_SWEEP(addresses, 256)
__device__ void native(unsigned long long *cell, unsigned long long value) { atomicAdd(cell, value); }
WM_VARIANT(native)
__device__ void in_halves(unsigned long long *cell, unsigned long long value) {
    uint32_t *words = (uint32_t *)cell, low = value, old = atomicAdd(words, low);
    atomicAdd(words + 1, uint32_t(value >> 32) + (old + low < old));
}
WM_VARIANT(in_halves)
