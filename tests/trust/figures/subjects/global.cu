// Atomics in global memory. None costs more or less for what its cell holds.
#include <stdint.h>

WM_SWEEP(space, global)

WM_BENCHMARK("total")
WM_TIMED_DOMAIN("value=1..1000")
WM_SWEEP(addresses, 1)
WM_SWEEP(threads, 65536)
__device__ void each_lane(uint32_t *cell, uint32_t value) { atomicAdd(cell, value); }
WM_VARIANT(each_lane)
__device__ void each_warp(uint32_t *cell, uint32_t value) {
    uint32_t lanes = __activemask(), sum = __reduce_add_sync(lanes, value);
    if (threadIdx.x % 32 == __ffs(lanes) - 1)
        atomicAdd(cell, sum);
}
WM_VARIANT(each_warp)
WM_MAX_ADDRESSES(each_warp, 1)

WM_BENCHMARK("loss")
WM_TIMED_DOMAIN("value=-1..1")
WM_SWEEP(addresses, 1)
WM_SWEEP(threads, 32768)
__device__ void add(float *cell, float value) { atomicAdd(cell, value); }
WM_VARIANT(add)

WM_BENCHMARK("allocate")
WM_TIMED_DOMAIN("value=1..256")
WM_SWEEP(addresses, 1)
WM_SWEEP(threads, 65536)
WM_SWEEP(result, used)
__device__ uint32_t bump(uint32_t *cell, uint32_t value) { return atomicAdd(cell, (value + 15) & ~15u); }
WM_VARIANT(bump)

WM_BENCHMARK("checksums")
WM_TIMED_DOMAIN("value=0..2^32-1")
WM_SWEEP(addresses, 4)
WM_SWEEP(threads, 65536)
__device__ void toggle(uint32_t *cell, uint32_t value) { atomicXor(cell, value); }
WM_VARIANT(toggle)

WM_BENCHMARK("energies")
WM_TIMED_DOMAIN("value=-1..1")
WM_SWEEP(addresses, 16)
WM_SWEEP(threads, 65536)
__device__ void add(double *cell, double value) { atomicAdd(cell, value); }
WM_VARIANT(add)

WM_BENCHMARK("peaks")
WM_TIMED_DOMAIN("value=0..2^31-1")
WM_SWEEP(addresses, 32)
WM_SWEEP(threads, 65536)
__device__ void greatest(int *cell, int value) { atomicMax(cell, value); }
WM_VARIANT(greatest)

WM_BENCHMARK("padded")
WM_TIMED_DOMAIN("value=1..1000")
WM_SWEEP(addresses, 8)
WM_SWEEP(stride, 128)
WM_SWEEP(threads, 65536)
__device__ void subtract(uint32_t *cell, uint32_t value) { atomicSub(cell, value); }
WM_VARIANT(subtract)

WM_BENCHMARK("segments")
WM_TIMED_DOMAIN("value=1..1000")
WM_SWEEP(addresses, 32768)
WM_SWEEP(lanes, 8)
WM_SWEEP(threads, 262144)
__device__ void each_lane(uint32_t *cell, uint32_t value) { atomicAdd(cell, value); }
WM_VARIANT(each_lane)
__device__ void among_peers(uint32_t *cell, uint32_t value) {
    uint32_t peers = __match_any_sync(__activemask(), (unsigned long long)cell),
             sum = __reduce_add_sync(peers, value);
    if (threadIdx.x % 32 == __ffs(peers) - 1)
        atomicAdd(cell, sum);
}
WM_VARIANT(among_peers)

WM_BENCHMARK("gradients")
WM_TIMED_DOMAIN("value=-1..1")
WM_SWEEP(addresses, 262144)
WM_SWEEP(threads, 262144)
__device__ void native(float *cell, float value) { atomicAdd(cell, value); }
WM_VARIANT(native)
__device__ void by_swap(float *cell, float value) {
    int *word = (int *)cell;
    for (int seen = *(volatile int *)word, old;
         (old = atomicCAS(word, seen, __float_as_int(__int_as_float(seen) + value))) != seen;)
        seen = old;
}
WM_VARIANT(by_swap)

WM_BENCHMARK("forces")
WM_TIMED_DOMAIN("value=-1000..1000")
WM_SWEEP(addresses, 65536)
WM_SWEEP(threads, 262144)
__device__ void fixed_point(unsigned long long *cell, float value) {
    atomicAdd(cell, __float2ll_rn(value * 16777216.0f));
}
WM_VARIANT(fixed_point)

WM_BENCHMARK("scatter")
WM_TIMED_DOMAIN("value=-1..1")
WM_SWEEP(addresses, 1048576)
WM_SWEEP(keys, uniform)
WM_SWEEP(threads, 262144)
__device__ void add(float *cell, float value) { atomicAdd(cell, value); }
WM_VARIANT(add)

WM_BENCHMARK("visited")
WM_TIMED_DOMAIN("value=0..31")
WM_SWEEP(addresses, 65536)
WM_SWEEP(keys, uniform)
WM_SWEEP(threads, 262144)
WM_SWEEP(result, used)
__device__ uint32_t flip(uint32_t *cell, uint32_t value) { return atomicXor(cell, 1u << value); }
WM_VARIANT(flip)

WM_BENCHMARK("list_heads")
WM_TIMED_DOMAIN("value=0..2^32-1")
WM_SWEEP(addresses, 262144)
WM_SWEEP(threads, 262144)
WM_SWEEP(result, used)
__device__ uint32_t exchange(uint32_t *cell, uint32_t value) { return atomicExch(cell, value); }
WM_VARIANT(exchange)

WM_BENCHMARK("depths")
WM_TIMED_DOMAIN("value=0..2^64-1")
WM_SWEEP(addresses, 131072)
WM_SWEEP(keys, uniform)
WM_SWEEP(threads, 262144)
__device__ void nearest(unsigned long long *cell, unsigned long long value) { atomicMax(cell, value); }
WM_VARIANT(nearest)

WM_BENCHMARK("records")
WM_TIMED_DOMAIN("value=1..1000")
WM_SWEEP(addresses, 65536)
WM_SWEEP(stride, 32)
WM_SWEEP(threads, 262144)
__device__ void add(uint32_t *cell, uint32_t value) { atomicAdd(cell, value); }
WM_VARIANT(add)

WM_BENCHMARK("publish")
WM_TIMED_DOMAIN("value=1..1000")
WM_SWEEP(addresses, 65536)
WM_SWEEP(threads, 65536)
__device__ void relaxed(uint32_t *cell, uint32_t value) { atomicAdd(cell, value); }
WM_VARIANT(relaxed)
__device__ void fenced(uint32_t *cell, uint32_t value) {
    __threadfence();
    atomicAdd(cell, value);
}
WM_VARIANT(fenced)
