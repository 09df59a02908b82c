#include <warpmark.cuh>

WM_BENCHMARK("Round a double to the nearest whole number, ties away from zero")
WM_OPERANDS("x")
WM_TIMED_DOMAIN("x=-1000..1000")
WM_REFERENCE(rounding_round)
WM_VECTOR("0.49999999999999994 -> 0")
WM_VECTOR("4503599627370497 -> 4503599627370497")
WM_VECTOR("-0.5 -> -1")
WM_VECTOR("2.5 -> 3")

__device__ double builtin(double x) { return round(x); }
WM_VARIANT(builtin)

__device__ double floor_half(double x) { return floor(x + 0.5); }
WM_VARIANT(floor_half)
WM_KNOWN_WRONG(floor_half, "the sum rounds, negative ties go up, and a negative zero is lost")
