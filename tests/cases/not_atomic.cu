// Each operation as a plain load and store. Alone they are right, so only contention can tell.
#include "../../bench/atomics/ptx.cuh"

WM_REFERENCE(atomics_operation)
WM_PARAM(op, Add, Sub, Exch, Min, Max, Inc, Dec, Cas, And, Or, Xor)
WM_TIMED_DOMAIN_IF(op == Cas, "old=0..3, value=0..3")
WM_SWEEP(space, global, shared)

__device__ unsigned racy(unsigned *address, unsigned value) {
    volatile unsigned *cell = address;
    const unsigned old = *cell;
    const unsigned next[] = {old + value,
                             old - value,
                             value,
                             min(old, value),
                             max(old, value),
                             old >= value ? 0 : old + 1,
                             old == 0 || old > value ? value : old - 1,
                             old == value ? (value + 1) % 4 : old,
                             old & value,
                             old | value,
                             old ^ value};
    *cell = next[op];
    return old;
}
WM_VARIANT(racy)
