#include <warpmark.cuh>

WM_BENCHMARK("Round a double up")
WM_OPERANDS("x")
WM_TIMED_DOMAIN("x=-1000..1000")
WM_REFERENCE(rounding_ceil)
WM_VECTOR("-0.5 -> -0")
WM_VECTOR("5e-324 -> 1")

__device__ double builtin(double x) { return ceil(x); }
WM_VARIANT(builtin)

// The product with 2^-1074 is rounded to a whole number of last places; see rint.cu.
__device__ double subnormal(double x) {
    asm("mul.rp.f64 %0, %0, 0d0000000000000001;"
        "mul.rn.f64 %0, %0, 0d7fe0000000000000;"
        "mul.rn.f64 %0, %0, 0d4320000000000000;"
        : "+d"(x));
    return x;
}
WM_VARIANT(subnormal)
