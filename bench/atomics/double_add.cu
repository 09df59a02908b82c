#include <warpmark.cuh>

WM_BENCHMARK("Double add: a CAS loop against the native atomic")
WM_REFERENCE(atomics_add)
WM_TYPE_PARAM(type, double)
WM_SWEEP(threads, 1024)
WM_SWEEP(addresses, 1, 32, 1024)

__device__ double cas_loop(double *address, double value) {
    auto *bits = reinterpret_cast<unsigned long long *>(address);
    unsigned long long old = *static_cast<volatile unsigned long long *>(bits), assumed;
    do {
        assumed = old;
        old = atomicCAS(bits, assumed, __double_as_longlong(__longlong_as_double(assumed) + value));
    } while (old != assumed);
    return __longlong_as_double(old);
}
WM_VARIANT(cas_loop)

#if __CUDA_ARCH__ >= 600
__device__ double native(double *address, double value) { return atomicAdd(address, value); }
WM_VARIANT(native)
#else
WM_SKIPPED(native, "a double atomicAdd needs sm_60")
#endif
