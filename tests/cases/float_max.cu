#include <warpmark.cuh>

WM_REFERENCE(float_max)
WM_DOMAIN("old=-inf..inf, value=-inf..inf")

__device__ void by_sign(float *address, float value) {
    if (__float_as_int(value) >= 0)
        atomicMax(reinterpret_cast<int *>(address), __float_as_int(value));
    else
        atomicMin(reinterpret_cast<unsigned *>(address), __float_as_uint(value));
}
WM_VARIANT(by_sign)
WM_OWN_VECTOR(by_sign, "-1, 1 -> 1")
WM_OWN_VECTOR(by_sign, "-1, -0.0 -> -0.0")

__device__ void as_integer(float *address, float value) {
    atomicMax(reinterpret_cast<int *>(address), __float_as_int(value));
}
WM_VARIANT(as_integer)
