#include <warpmark.cuh>

WM_BENCHMARK("Latency of atomicAdd in one warp, by the lanes that share an address")
WM_REFERENCE(atomics_add)
WM_TYPE_PARAM(type, unsigned)
WM_SWEEP(space, global, shared)
WM_SWEEP(latency, round_trip, then_load)
WM_SWEEP(threads, 32)
WM_SWEEP(lanes, 1, 2, 4, 8, 16, 32)

__device__ type atomic_add(type *address, type value) { return atomicAdd(address, value); }
WM_VARIANT(atomic_add)
