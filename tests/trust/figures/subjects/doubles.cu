// Library math in double precision.
#include <math.h>

WM_BENCHMARK("growth")
WM_TIMED_DOMAIN("x=-30..30")
__device__ double library(double x) { return expm1(x); }
WM_VARIANT(library)
__device__ double by_difference(double x) { return exp(x) - 1; }
WM_VARIANT(by_difference)

WM_BENCHMARK("entropy")
WM_TIMED_DOMAIN("p=0.001..1")
__device__ double term(double p) { return -p * log2(p); }
WM_VARIANT(term)

WM_BENCHMARK("power")
WM_TIMED_DOMAIN("x=0.1..10, y=-3..3")
__device__ double library(double x, double y) { return pow(x, y); }
WM_VARIANT(library)
__device__ double by_logarithm(double x, double y) { return exp(y * log(x)); }
WM_VARIANT(by_logarithm)

WM_BENCHMARK("sine")
WM_TIMED_DOMAIN("x=-100..100")
__device__ double near(double x) { return sin(x); }
WM_VARIANT(near)

WM_BENCHMARK("phase")
WM_TIMED_DOMAIN("y=-1..1, x=-1..1")
__device__ double angle(double y, double x) { return atan2(y, x); }
WM_VARIANT(angle)

WM_BENCHMARK("arc_sine")
WM_TIMED_DOMAIN("x=-1..1")
__device__ double arc(double x) { return asin(x); }
WM_VARIANT(arc)

WM_BENCHMARK("squash")
WM_TIMED_DOMAIN("x=-3..3")
__device__ double hyperbolic(double x) { return tanh(x); }
WM_VARIANT(hyperbolic)

WM_BENCHMARK("error_function")
WM_TIMED_DOMAIN("x=-4..4")
__device__ double library(double x) { return erf(x); }
WM_VARIANT(library)

WM_BENCHMARK("inverse_error")
WM_TIMED_DOMAIN("x=0..0.999999")
__device__ double library(double x) { return erfinv(x); }
WM_VARIANT(library)

WM_BENCHMARK("log_gamma")
WM_TIMED_DOMAIN("x=0.5..30")
__device__ double library(double x) { return lgamma(x); }
WM_VARIANT(library)

WM_BENCHMARK("inverse_root")
WM_TIMED_DOMAIN("x=0.01..10000")
__device__ double library(double x) { return rsqrt(x); }
WM_VARIANT(library)
__device__ double by_division(double x) { return 1 / sqrt(x); }
WM_VARIANT(by_division)

WM_BENCHMARK("cube_root")
WM_TIMED_DOMAIN("x=-1000..1000")
__device__ double library(double x) { return cbrt(x); }
WM_VARIANT(library)

WM_BENCHMARK("wrap")
WM_TIMED_DOMAIN("x=0..1e6, period=1..360")
__device__ double library(double x, double period) { return fmod(x, period); }
WM_VARIANT(library)

WM_BENCHMARK("lennard_jones")
WM_TIMED_DOMAIN("squared=0.8..9")
__device__ double potential(double squared) {
    double sixth = 1 / (squared * squared * squared);
    return squared < 6.25 ? 4 * sixth * (sixth - 1) : 0;
}
WM_VARIANT(potential)
