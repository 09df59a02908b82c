// One operation alone, with no reference and no value returned: as a retrying loop, or tried once.
#include <cuda_fp16.h>
#include <warpmark.cuh>

enum Op { Add, Min, Max, And, Or, Xor, Wrap, RealSum, RealMax, Magnitude, HalfSum };
WM_PARAM(op, Add, Min, Max, And, Or, Xor, Wrap, RealSum, RealMax, Magnitude, HalfSum)
WM_PARAM(retries, 1, 0)
WM_SWEEP(space, global, shared)
WM_SWEEP(threads, 1024)

using Cell = wm::If<op == HalfSum, __half2, wm::If<(op >= RealSum), float, unsigned>>;

__device__ unsigned next(unsigned old, unsigned value) {
    return op == Add   ? old + value
           : op == Min ? min(old, value)
           : op == Max ? max(old, value)
           : op == And ? old & value
           : op == Or  ? old | value
           : op == Xor ? old ^ value
                       : (old >= value ? 0 : old + 1);
}
__device__ float next(float old, float value) {
    return op == RealSum ? old + value : op == RealMax ? fmaxf(old, value) : fmaxf(fabsf(old), fabsf(value));
}
__device__ __half2 next(__half2 old, __half2 value) { return __hadd2(old, value); }

__device__ void update(Cell *cell, Cell value) {
    unsigned *bits = reinterpret_cast<unsigned *>(cell), old = *static_cast<volatile unsigned *>(bits), assumed;
    do {
        Cell held;
        memcpy(static_cast<void *>(&held), &old, sizeof old);
        held = next(held, value);
        assumed = old;
        old = atomicCAS(bits, assumed, *reinterpret_cast<unsigned *>(&held));
    } while (retries && old != assumed);
}
WM_VARIANT(update)
