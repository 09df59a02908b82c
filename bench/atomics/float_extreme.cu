#include <warpmark.cuh>

WM_BENCHMARK("Float min and max, which have no atomic of their own")
WM_REFERENCE(atomics_operation)
WM_DOMAIN("old=-inf..inf, value=-inf..inf")
WM_TIMED_DOMAIN("old=-100..100, value=-100..100")

enum Op { Min, Max };
WM_PARAM(op, Max, Min)
WM_TYPE_PARAM(type, float)
WM_VECTOR_IF(op == Max, "-1, 1 -> 1")
WM_VECTOR_IF(op == Max, "-1, -0.0 -> -0.0")
WM_SWEEP(threads, 32768)
WM_SWEEP(addresses, 1, 1024, 32768)

__device__ float cas_loop(float *address, float value) {
    int *bits = reinterpret_cast<int *>(address), old = *static_cast<volatile int *>(bits), assumed;
    do {
        assumed = old;
        float held = __int_as_float(assumed);
        old = atomicCAS(bits, assumed, __float_as_int(op == Max ? fmaxf(held, value) : fminf(held, value)));
    } while (old != assumed);
    return __int_as_float(old);
}
WM_VARIANT(cas_loop)

// Positive floats order as signed integers, and negative ones in reverse as unsigned. Test the sign bit, and
// not value >= 0, which -0.0f passes.
__device__ float by_sign(float *address, float value) {
    int bits = __float_as_int(value), *as_int = reinterpret_cast<int *>(address);
    unsigned same_bits = bits, *as_unsigned = reinterpret_cast<unsigned *>(address);
#if __CUDACC_VER_MAJOR__ < 11
    // NVRTC 10.2 takes two atomics of one address and value for the same, and keeps only one.
    asm volatile("" : "+r"(same_bits));
#endif
    if (bits >= 0)
        return __int_as_float(op == Max ? atomicMax(as_int, bits) : atomicMin(as_int, bits));
    return __uint_as_float(op == Max ? atomicMin(as_unsigned, same_bits) : atomicMax(as_unsigned, same_bits));
}
WM_VARIANT(by_sign)
