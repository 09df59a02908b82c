// Library math in single precision, on the ranges that programs use.
#include <math.h>

WM_BENCHMARK("decay")
WM_TIMED_DOMAIN("x=-20..0")
__device__ float accurate(float x) { return expf(x); }
WM_VARIANT(accurate)
__device__ float intrinsic(float x) { return __expf(x); }
WM_VARIANT(intrinsic)

WM_BENCHMARK("log_of_one_plus")
WM_TIMED_DOMAIN("x=-0.5..4")
__device__ float library(float x) { return log1pf(x); }
WM_VARIANT(library)
__device__ float by_sum(float x) { return logf(1 + x); }
WM_VARIANT(by_sum)

WM_BENCHMARK("sine_of_turn")
WM_TIMED_DOMAIN("x=-1..1")
__device__ float by_product(float x) { return sinf(3.14159265f * x); }
WM_VARIANT(by_product)
__device__ float in_half_turns(float x) { return sinpif(x); }
WM_VARIANT(in_half_turns)

WM_BENCHMARK("sine_seldom_slow")
WM_TIMED_DOMAIN("x=0..105700")
__device__ float sine(float x) { return sinf(x); }
WM_VARIANT(sine)

WM_BENCHMARK("cosine_far_out")
WM_TIMED_DOMAIN("x=1e6..1e9")
__device__ float cosine(float x) { return cosf(x); }
WM_VARIANT(cosine)

WM_BENCHMARK("slope")
WM_TIMED_DOMAIN("x=-1.5..1.5")
__device__ float tangent(float x) { return tanf(x); }
WM_VARIANT(tangent)

WM_BENCHMARK("bearing")
WM_TIMED_DOMAIN("y=-10..10, x=-10..10")
__device__ float angle(float y, float x) { return atan2f(y, x); }
WM_VARIANT(angle)

WM_BENCHMARK("arc_cosine")
WM_TIMED_DOMAIN("x=-1..1")
__device__ float arc(float x) { return acosf(x); }
WM_VARIANT(arc)

WM_BENCHMARK("inverse_sinh")
WM_TIMED_DOMAIN("x=-50..50")
__device__ float area(float x) { return asinhf(x); }
WM_VARIANT(area)

WM_BENCHMARK("normal_tail")
WM_TIMED_DOMAIN("x=-5..5")
__device__ float library(float x) { return normcdff(x); }
WM_VARIANT(library)
__device__ float by_erfc(float x) { return 0.5f * erfcf(-0.70710678f * x); }
WM_VARIANT(by_erfc)
__device__ float by_erf(float x) { return 0.5f + 0.5f * erff(0.70710678f * x); }
WM_VARIANT(by_erf)

WM_BENCHMARK("normal_quantile")
WM_TIMED_DOMAIN("p=0.0001..0.9999")
__device__ float library(float p) { return normcdfinvf(p); }
WM_VARIANT(library)
__device__ float by_erfinv(float p) { return 1.41421356f * erfinvf(2 * p - 1); }
WM_VARIANT(by_erfinv)

WM_BENCHMARK("log_gamma")
WM_TIMED_DOMAIN("x=0.1..20")
__device__ float library(float x) { return lgammaf(x); }
WM_VARIANT(library)
__device__ float by_gamma(float x) { return logf(tgammaf(x)); }
WM_VARIANT(by_gamma)

WM_BENCHMARK("cube_root")
WM_TIMED_DOMAIN("x=0.01..1000")
__device__ float library(float x) { return cbrtf(x); }
WM_VARIANT(library)
__device__ float by_power(float x) { return powf(x, 1.0f / 3); }
WM_VARIANT(by_power)

WM_BENCHMARK("distance")
WM_TIMED_DOMAIN("x=-100..100, y=-100..100")
__device__ float library(float x, float y) { return hypotf(x, y); }
WM_VARIANT(library)
__device__ float by_squares(float x, float y) { return sqrtf(x * x + y * y); }
WM_VARIANT(by_squares)

WM_BENCHMARK("wrap")
WM_TIMED_DOMAIN("x=0..10000, period=1..10")
__device__ float library(float x, float period) { return fmodf(x, period); }
WM_VARIANT(library)
__device__ float by_quotient(float x, float period) { return x - period * truncf(x / period); }
WM_VARIANT(by_quotient)

WM_BENCHMARK("bessel")
WM_TIMED_DOMAIN("x=0..20")
__device__ float first_kind(float x) { return j0f(x); }
WM_VARIANT(first_kind)

WM_BENCHMARK("sigmoid")
WM_TIMED_DOMAIN("x=-8..8")
__device__ float by_exp(float x) { return 1 / (1 + expf(-x)); }
WM_VARIANT(by_exp)
__device__ float by_tanh(float x) { return 0.5f + 0.5f * tanhf(0.5f * x); }
WM_VARIANT(by_tanh)

WM_BENCHMARK("gelu")
WM_TIMED_DOMAIN("x=-4..4")
__device__ float by_erf(float x) { return 0.5f * x * (1 + erff(0.70710678f * x)); }
WM_VARIANT(by_erf)
__device__ float by_tanh(float x) { return 0.5f * x * (1 + tanhf(0.79788456f * (x + 0.044715f * x * x * x))); }
WM_VARIANT(by_tanh)

WM_BENCHMARK("softplus")
WM_TIMED_DOMAIN("x=-30..30")
__device__ float guarded(float x) { return x > 20 ? x : log1pf(expf(x)); }
WM_VARIANT(guarded)

WM_BENCHMARK("srgb")
WM_TIMED_DOMAIN("x=0..1")
__device__ float encode(float x) { return x < 0.0031308f ? 12.92f * x : 1.055f * powf(x, 1 / 2.4f) - 0.055f; }
WM_VARIANT(encode)
