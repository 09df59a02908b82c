// Operations across the lanes of a warp.
#include <math.h>
#include <stdint.h>

constexpr uint32_t ALL = 0xffffffff;

inline __device__ uint32_t lane() { return threadIdx.x % 32; }

WM_BENCHMARK("sum")
WM_TIMED_DOMAIN("x=0..1000000")
__device__ uint32_t butterfly(uint32_t x) {
    for (int step = 16; step; step /= 2)
        x += __shfl_xor_sync(ALL, x, step);
    return x;
}
WM_VARIANT(butterfly)
__device__ uint32_t reduce(uint32_t x) { return __reduce_add_sync(ALL, x); }
WM_VARIANT(reduce)

WM_BENCHMARK("least")
WM_TIMED_DOMAIN("x=-1000000..1000000")
__device__ int butterfly(int x) {
    for (int step = 16; step; step /= 2)
        x = min(x, __shfl_xor_sync(ALL, x, step));
    return x;
}
WM_VARIANT(butterfly)
__device__ int reduce(int x) { return __reduce_min_sync(ALL, x); }
WM_VARIANT(reduce)

WM_BENCHMARK("double_sum")
WM_TIMED_DOMAIN("x=-1..1")
__device__ double butterfly(double x) {
    for (int step = 16; step; step /= 2)
        x += __shfl_xor_sync(ALL, x, step);
    return x;
}
WM_VARIANT(butterfly)

WM_BENCHMARK("prefix_sum")
WM_TIMED_DOMAIN("x=0..1000")
__device__ uint32_t doubling(uint32_t x) {
    for (int step = 1; step < 32; step *= 2) {
        uint32_t below = __shfl_up_sync(ALL, x, step);
        x += lane() >= step ? below : 0;
    }
    return x;
}
WM_VARIANT(doubling)

WM_BENCHMARK("gather")
WM_TIMED_DOMAIN("x=0..2^32-1, from=0..31")
__device__ uint32_t any_lane(uint32_t x, uint32_t from) { return __shfl_sync(ALL, x, from); }
WM_VARIANT(any_lane)

WM_BENCHMARK("stencil")
WM_TIMED_DOMAIN("x=-1..1")
__device__ float laplacian(float x) { return __shfl_up_sync(ALL, x, 1) + __shfl_down_sync(ALL, x, 1) - 2 * x; }
WM_VARIANT(laplacian)

WM_BENCHMARK("compact")
WM_TIMED_DOMAIN("x=-1..1")
__device__ int place(float x) { return __popc(__ballot_sync(ALL, x > 0) & ((1u << lane()) - 1)); }
WM_VARIANT(place)

WM_BENCHMARK("seldom")
WM_TIMED_DOMAIN("x=0..1")
__device__ float if_any_lane(float x) { return __any_sync(ALL, x > 0.99f) ? powf(x, 2.2f) : x; }
WM_VARIANT(if_any_lane)

WM_BENCHMARK("peers_of_all")
WM_TIMED_DOMAIN("key=0..2^32-1")
__device__ int match(uint32_t key) { return __popc(__match_any_sync(ALL, key)); }
WM_VARIANT(match)

WM_BENCHMARK("peers_of_16")
WM_TIMED_DOMAIN("key=0..15")
__device__ uint32_t match(uint32_t key) { return __match_any_sync(ALL, key); }
WM_VARIANT(match)
__device__ uint32_t ballots(uint32_t key) {
    uint32_t peers = ALL;
    for (int bit = 0; bit < 4; bit++) {
        uint32_t set = __ballot_sync(ALL, key >> bit & 1);
        peers &= key >> bit & 1 ? set : ~set;
    }
    return peers;
}
WM_VARIANT(ballots)

WM_BENCHMARK("peers_of_2")
WM_TIMED_DOMAIN("key=0..1")
__device__ uint32_t match(uint32_t key) { return __match_any_sync(ALL, key); }
WM_VARIANT(match)

WM_BENCHMARK("wide_peers")
WM_TIMED_DOMAIN("key=0..2^64-1")
__device__ uint32_t match(unsigned long long key) { return __match_any_sync(ALL, key); }
WM_VARIANT(match)

WM_BENCHMARK("unanimous")
WM_TIMED_DOMAIN("x=0..3")
__device__ int match(uint32_t x) {
    int same;
    __match_all_sync(ALL, x, &same);
    return same;
}
WM_VARIANT(match)
__device__ int vote(uint32_t x) { return __all_sync(ALL, x == __shfl_sync(ALL, x, 0)); }
WM_VARIANT(vote)

WM_BENCHMARK("sum_by_key")
WM_TIMED_DOMAIN("key=0..3, x=0..1000")
__device__ uint32_t among_peers(uint32_t key, uint32_t x) {
    return __reduce_add_sync(__match_any_sync(ALL, key), x);
}
WM_VARIANT(among_peers)

WM_BENCHMARK("softmax")
WM_TIMED_DOMAIN("x=-5..5")
__device__ float across_lanes(float x) {
    float top = x;
    for (int step = 16; step; step /= 2)
        top = fmaxf(top, __shfl_xor_sync(ALL, top, step));
    float own = __expf(x - top), sum = own;
    for (int step = 16; step; step /= 2)
        sum += __shfl_xor_sync(ALL, sum, step);
    return __fdividef(own, sum);
}
WM_VARIANT(across_lanes)

WM_BENCHMARK("sort")
WM_TIMED_DOMAIN("x=0..2^32-1")
__device__ uint32_t bitonic(uint32_t x) {
    for (int size = 2; size <= 32; size *= 2)
        for (int step = size / 2; step; step /= 2) {
            uint32_t other = __shfl_xor_sync(ALL, x, step);
            x = !(lane() & size) == !(lane() & step) ? min(x, other) : max(x, other);
        }
    return x;
}
WM_VARIANT(bitonic)
