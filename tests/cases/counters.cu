// Ways to count, which ignore their value. No value leaves their cell as it was.
#include <warpmark.cuh>

__device__ unsigned each(unsigned *count, unsigned) { return atomicAdd(count, 1); }
WM_VARIANT(each)

__device__ unsigned by_leader(unsigned *count, unsigned) {
    const unsigned active = __activemask(), lane = threadIdx.x % 32, leader = __ffs(active) - 1;
    const unsigned old = lane == leader ? atomicAdd(count, __popc(active)) : 0;
    return __shfl_sync(active, old, leader) + __popc(active & ((1u << lane) - 1));
}
WM_VARIANT(by_leader)
WM_MAX_ADDRESSES(by_leader, 1)

WM_VARIANT_AS(unlimited, by_leader)
