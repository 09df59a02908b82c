#include <warpmark.cuh>

WM_BENCHMARK("Round a double to the nearest whole number, ties to even")
WM_OPERANDS("x")
WM_TIMED_DOMAIN("x=-1000..1000")
WM_REFERENCE(rounding_rint)
WM_VECTOR("0.5 -> 0")
WM_VECTOR("1.5 -> 2")
WM_VECTOR("2.5 -> 2")
WM_VECTOR("-0.5 -> -0")
WM_VECTOR("4503599627370497 -> 4503599627370497")

__device__ double builtin(double x) { return rint(x); }
WM_VARIANT(builtin)

// Times 2^-1074, a whole number is the last place of a subnormal, so the multiplier does the rounding. Two
// exact products scale it back. As PTX it holds under -ftz too.
__device__ double subnormal(double x) {
    asm("mul.rn.f64 %0, %0, 0d0000000000000001;"
        "mul.rn.f64 %0, %0, 0d7fe0000000000000;"
        "mul.rn.f64 %0, %0, 0d4320000000000000;"
        : "+d"(x));
    return x;
}
WM_VARIANT(subnormal)

// From 2^52 on, a double has no room for a fraction.
__device__ double magic(double x) { return __dadd_rn(__dadd_rn(x, 4503599627370496.0), -4503599627370496.0); }
WM_VARIANT(magic)
WM_EXACT_ON(magic, "x=0..2^52")
