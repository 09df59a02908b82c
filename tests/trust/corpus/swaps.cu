// Atomics made of compare-and-swap. Each leaves the same value in whatever order the threads come.
#include <stdint.h>
#include <warpmark.cuh>

WM_BENCHMARK("Float maximum")
WM_DOMAIN("old=1e-30..1e30, value=-1e30..1e30")
WM_REFERENCE(max_float)
WM_SWEEP(threads, 4096)
WM_SWEEP(result, used)
__device__ float max_float(float *cell, float value) {
    int *bits = (int *)cell;
    int old = *bits, assumed;
    do {
        assumed = old;
        old = atomicCAS(bits, assumed, __float_as_int(fmaxf(value, __int_as_float(assumed))));
    } while (old != assumed);
    return __int_as_float(old);
}
WM_VARIANT(max_float)

WM_BENCHMARK("Double minimum, which gives up once it has lost")
WM_DOMAIN("old=1e-300..1e300, value=1e-300..1e300")
WM_SWEEP(addresses, 1024)
__device__ void min_double(double *cell, double value) {
    unsigned long long *bits = (unsigned long long *)cell;
    unsigned long long old = *(volatile unsigned long long *)bits, assumed;
    do {
        assumed = old;
        if (__longlong_as_double(assumed) <= value)
            return;
        old = atomicCAS(bits, assumed, __double_as_longlong(value));
    } while (old != assumed);
}
WM_VARIANT(min_double)

WM_BENCHMARK("Signed 64-bit maximum")
__device__ void max_signed(long long *cell, long long value) {
    unsigned long long *bits = (unsigned long long *)cell;
    long long old = *(volatile long long *)cell;
    while (old < value) {
        long long seen = atomicCAS(bits, old, value);
        old = seen == old ? value : seen;
    }
}
WM_VARIANT(max_signed)

WM_BENCHMARK("Multiply")
WM_REFERENCE(multiply)
WM_SWEEP(threads, 2048)
WM_SWEEP(result, used)
__device__ unsigned multiply(unsigned *cell, unsigned value) {
    unsigned old = *cell, assumed;
    do {
        assumed = old;
        old = atomicCAS(cell, assumed, assumed * value);
    } while (old != assumed);
    return old;
}
WM_VARIANT(multiply)

WM_BENCHMARK("Multiply modulo 998244353")
WM_DOMAIN("old=1..998244352, value=1..998244352")
WM_SWEEP(addresses, 4096)
__device__ void multiply_modulo(unsigned *cell, unsigned value) {
    unsigned old = *cell, assumed;
    do {
        assumed = old;
        old = atomicCAS(cell, assumed, uint64_t(assumed) * value % 998244353);
    } while (old != assumed);
}
WM_VARIANT(multiply_modulo)

WM_BENCHMARK("Add modulo 2^61 - 1")
WM_DOMAIN("old=0..0x1ffffffffffffffe, value=0..0x1ffffffffffffffe")
WM_SWEEP(threads, 2048)
WM_SWEEP(addresses, 8)
__device__ void add_modulo(unsigned long long *cell, unsigned long long value) {
    unsigned long long old = *cell, assumed;
    do {
        assumed = old;
        uint64_t sum = assumed + value;
        if (sum >= 0x1fffffffffffffffull)
            sum -= 0x1fffffffffffffffull;
        old = atomicCAS(cell, assumed, sum);
    } while (old != assumed);
}
WM_VARIANT(add_modulo)

WM_BENCHMARK("Saturating add")
WM_SWEEP(threads, 2048)
WM_SWEEP(result, used)
__device__ unsigned add_saturated(unsigned *cell, unsigned value) {
    unsigned old = *cell, assumed;
    do {
        assumed = old;
        unsigned sum = assumed + value;
        old = atomicCAS(cell, assumed, sum < value ? 0xffffffffu : sum);
    } while (old != assumed);
    return old;
}
WM_VARIANT(add_saturated)

WM_BENCHMARK("Take from a stock that stops at zero")
WM_DOMAIN("old=0..2^30, value=0..1000")
WM_SWEEP(space, shared)
WM_SWEEP(addresses, 16)
__device__ void take_stock(int *cell, int value) {
    int old = *cell, assumed;
    do {
        assumed = old;
        old = atomicCAS(cell, assumed, max(assumed - value, 0));
    } while (old != assumed);
}
WM_VARIANT(take_stock)

WM_BENCHMARK("Float add")
WM_REFERENCE(add_float)
WM_SWEEP(threads, 1024)
WM_SWEEP(result, used)
__device__ float add_float(float *cell, float value) {
    unsigned *bits = reinterpret_cast<unsigned *>(cell);
    unsigned old = *bits, assumed;
    do {
        assumed = old;
        old = atomicCAS(bits, assumed, __float_as_uint(__uint_as_float(assumed) + value));
    } while (old != assumed);
    return __uint_as_float(old);
}
WM_VARIANT(add_float)

WM_BENCHMARK("Double add")
WM_SWEEP(addresses, 16384)
__device__ void add_double(double *cell, double value) {
    unsigned long long *bits = reinterpret_cast<unsigned long long *>(cell);
    unsigned long long old = *bits, assumed;
    do {
        assumed = old;
        double sum = __longlong_as_double(assumed) + value;
        old = atomicCAS(bits, assumed, __double_as_longlong(sum));
    } while (old != assumed);
}
WM_VARIANT(add_double)

WM_BENCHMARK("Add to half of a word")
WM_REFERENCE(add_short)
WM_SWEEP(threads, 2048)
WM_SWEEP(addresses, 6)
WM_SWEEP(result, used)
__device__ uint16_t add_short(uint16_t *cell, uint16_t value) {
    unsigned *word = (unsigned *)((size_t)cell & ~size_t(3));
    unsigned shift = (size_t)cell & 2 ? 16 : 0;
    unsigned old = *word, assumed;
    do {
        assumed = old;
        unsigned sum = ((assumed >> shift) + value) & 0xffffu;
        old = atomicCAS(word, assumed, (assumed & ~(0xffffu << shift)) | sum << shift);
    } while (old != assumed);
    return old >> shift;
}
WM_VARIANT(add_short)

WM_BENCHMARK("Maximum of a byte")
WM_SWEEP(threads, 4096)
WM_SWEEP(addresses, 64)
__device__ void max_byte(uint8_t *cell, uint8_t value) {
    unsigned *word = (unsigned *)((size_t)cell & ~size_t(3));
    unsigned shift = ((size_t)cell & 3) * 8;
    unsigned old = *(volatile unsigned *)word, assumed;
    do {
        assumed = old;
        unsigned held = assumed >> shift & 0xff;
        if (held >= value)
            return;
        old = atomicCAS(word, assumed, assumed ^ (held ^ value) << shift);
    } while (old != assumed);
}
WM_VARIANT(max_byte)

WM_BENCHMARK("Widen a range that is packed into a word")
WM_SWEEP(threads, 4096)
WM_SWEEP(addresses, 32)
__device__ void widen_range(unsigned *cell, uint16_t value) {
    unsigned old = *cell, assumed;
    do {
        assumed = old;
        unsigned low = min(assumed & 0xffff, unsigned(value));
        unsigned high = max(assumed >> 16, unsigned(value));
        old = atomicCAS(cell, assumed, high << 16 | low);
    } while (old != assumed);
}
WM_VARIANT(widen_range)
