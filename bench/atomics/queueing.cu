#include <warpmark.cuh>

WM_BENCHMARK("Round trip of atomicAdd on one address, from one thread to many")
WM_REFERENCE(atomics_add)
WM_TYPE_PARAM(type, unsigned)
WM_SWEEP(result, used)
WM_SWEEP(latency, round_trip)
WM_SWEEP(threads, 1, 32, 128, 256, 512, 1024, 2048, 4096, 16384)

__device__ type atomic_add(type *address, type value) { return atomicAdd(address, value); }
WM_VARIANT(atomic_add)
