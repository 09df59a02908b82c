#include <warpmark.cuh>

WM_BENCHMARK("Round a double toward zero")
WM_OPERANDS("x")
WM_TIMED_DOMAIN("x=-1000..1000")
WM_REFERENCE(rounding_trunc)
WM_VECTOR("-0.75 -> -0")
WM_VECTOR("2.75 -> 2")

__device__ double builtin(double x) { return trunc(x); }
WM_VARIANT(builtin)

// The product with 2^-1074 is rounded to a whole number of last places; see rint.cu.
__device__ double subnormal(double x) {
    asm("mul.rz.f64 %0, %0, 0d0000000000000001;"
        "mul.rn.f64 %0, %0, 0d7fe0000000000000;"
        "mul.rn.f64 %0, %0, 0d4320000000000000;"
        : "+d"(x));
    return x;
}
WM_VARIANT(subnormal)
