#include <warpmark.cuh>

WM_BENCHMARK("Add 1 to one counter: true contention, and the compiler's own merging of a warp")
WM_REFERENCE(atomics_add)
WM_DOMAIN("value=1")
WM_SWEEP(space, global, shared)

// The compiler can see neither that the addresses are equal nor that the value is 1.
__device__ unsigned contended(unsigned *address, unsigned value) { return atomicAdd(address, value); }
WM_VARIANT(contended)

__device__ unsigned visible_address(unsigned *, unsigned value, wm::Table<unsigned> table) {
    return atomicAdd(table.base, value);
}
WM_VARIANT(visible_address)
WM_MAX_ADDRESSES(visible_address, 1)

__device__ unsigned literal_one(unsigned *address, unsigned) { return atomicAdd(address, 1u); }
WM_VARIANT(literal_one)
