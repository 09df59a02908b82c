#include "ptx.cuh"

WM_BENCHMARK("Every atomic, on one address")
WM_PARAM(op, Add, Sub, Exch, Min, Max, Inc, Dec, Cas, And, Or, Xor)
WM_TYPE_PARAM(type, int, unsigned, int64_t, uint64_t, float, double, half2)
WM_PARAM(scope, Device)
WM_PARAM(order, Relaxed)
WM_SWEEP(space, global, shared)
WM_SWEEP(threads, 32768)

#include "any_atomic.cuh"
