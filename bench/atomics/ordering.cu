#include "ptx.cuh"

WM_BENCHMARK("Scope, ordering and use of the result")
WM_PARAM(op, Add)
WM_TYPE_PARAM(type, unsigned)
WM_PARAM(order, Relaxed, AcqRel)
WM_PARAM(scope, Block, Device, System)
WM_SWEEP(result, unused, used)
WM_SWEEP(addresses, 65536)

// Block scope promises nothing between blocks, but on a plain allocation the same unit serves every scope.
#include "any_atomic.cuh"
