#include <warpmark.cuh>

WM_BENCHMARK("Read before a min or max")
WM_REFERENCE(atomics_operation)

enum Op { Min, Max };
WM_PARAM(op, Max)
WM_SWEEP(addresses, 1, 32, 1024, 1048576)

__device__ unsigned plain(unsigned *address, unsigned value) {
    return op == Max ? atomicMax(address, value) : atomicMin(address, value);
}
WM_VARIANT(plain)

// The cell moves one way only, so a value that loses to what was read would lose to whatever came later.
__device__ unsigned read_first(unsigned *address, unsigned value) {
    unsigned seen = *static_cast<volatile unsigned *>(address);
    return (op == Max ? value > seen : value < seen) ? plain(address, value) : seen;
}
WM_VARIANT(read_first)
