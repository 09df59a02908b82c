#include <warpmark.cuh>

WM_BENCHMARK("Warp votes")
WM_OPERANDS("lanes")
WM_REFERENCE(atomics_any)

// A warp shares one mask, and each lane votes its own bit of it, so the CPU knows the outcome.
__device__ void share(unsigned &lanes) { lanes = __shfl_sync(__activemask(), lanes, 0); }
WM_CONSTRAIN(share)
__device__ auto own_bit(unsigned lanes) { return wm::operands(int(lanes >> threadIdx.x % 32 & 1)); }

__device__ int any_lane(int vote) { return __any_sync(~0u, vote); }
WM_VARIANT_AS(any, any_lane)
WM_PREPARE(any, own_bit)

__device__ int all_lanes(int vote) { return __all_sync(~0u, vote); }
WM_VARIANT_AS(all, all_lanes)
WM_PREPARE(all, own_bit)
WM_OWN_REFERENCE(all, atomics_all)
