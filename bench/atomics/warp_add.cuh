// One atomic for all the lanes of a warp that share an address. Each lane still gets its own old value.
#pragma once

#if __CUDA_ARCH__ >= 700
template <class T> __device__ __forceinline__ T warp_add(T *address, T value) {
    const unsigned active = __activemask(), lane = threadIdx.x % 32;
    const unsigned peers = __match_any_sync(active, reinterpret_cast<unsigned long long>(address));
    const int before = 31 - __clz(peers & ((1u << lane) - 1)), last = 31 - __clz(peers);

    // A running sum over the peers, by pointer jumping: each round doubles the stretch that a lane has summed.
    T sum = value;
    for (int link = before; __any_sync(active, link >= 0);) {
        T theirs = __shfl_sync(active, sum, link);
        int next = __shfl_sync(active, link, link);
        if (link >= 0) {
            sum += theirs;
            link = next;
        }
    }
    T old = lane == last ? atomicAdd(address, sum) : T();
    old = __shfl_sync(active, old, last);
    T earlier = __shfl_sync(active, sum, before);
    return before >= 0 ? old + earlier : old;
}
#endif
