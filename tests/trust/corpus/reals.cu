#include <stdint.h>
#include <warpmark.cuh>

WM_BENCHMARK("Clamp a double, and let a NaN through")
WM_REFERENCE(clamp_between)
__device__ double clamp_between(double x, double low, double high) {
    return x < low ? low : x > high ? high : x;
}
WM_VARIANT(clamp_between)

WM_BENCHMARK("Interpolate linearly")
WM_OPERANDS("a, b, t")
WM_DOMAIN("a=-1e6..1e6, b=-1e6..1e6, t=0..1")
WM_REFERENCE(interpolate)
__device__ float interpolate(float a, float b, float t) { return a + t * (b - a); }
WM_VARIANT(interpolate)

WM_BENCHMARK("A smooth step between two edges")
WM_OPERANDS("low, high, x")
WM_DOMAIN("low=-10..0, high=0.5..10, x=-20..20")
__device__ float smooth_step(float low, float high, float x) {
    float t = fminf(fmaxf((x - low) / (high - low), 0.0f), 1.0f);
    return t * t * (3.0f - 2.0f * t);
}
WM_VARIANT(smooth_step)

WM_BENCHMARK("The exponential near zero, by Horner's rule")
WM_DOMAIN("a=-0.5..0.5")
__device__ double exp_series(double x) {
    double sum = 0.041666666666666664;
    sum = sum * x + 0.16666666666666666;
    sum = sum * x + 0.5;
    sum = sum * x + 1.0;
    return sum * x + 1.0;
}
WM_VARIANT(exp_series)

WM_BENCHMARK("The Huber loss")
WM_OPERANDS("predicted, actual")
WM_DOMAIN("predicted=-1e6..1e6, actual=-1e6..1e6")
__device__ double huber(double predicted, double actual) {
    double error = fabs(predicted - actual);
    return error <= 1.35 ? 0.5 * error * error : 1.35 * (error - 0.675);
}
WM_VARIANT(huber)

WM_BENCHMARK("The gradient of a leaky ReLU that is capped at 6")
__device__ float relu6_gradient(float x, float gradient) {
    if (x >= 6.0f)
        return 0.0f;
    return x > 0.0f ? gradient : 0.01f * gradient;
}
WM_VARIANT(relu6_gradient)

WM_BENCHMARK("A ratio that is zero where its divisor is negligible")
__device__ double safe_ratio(double a, double b) { return fabs(b) < 1e-12 ? 0.0 : a / b; }
WM_VARIANT(safe_ratio)

WM_BENCHMARK("Whether two floats are close")
WM_DOMAIN("a=-1e9..1e9, b=-1e9..1e9")
__device__ bool is_close(float a, float b) { return fabsf(a - b) <= fmaxf(1e-5f * fabsf(b), 1e-8f); }
WM_VARIANT(is_close)

WM_BENCHMARK("A sum and its rounding error")
WM_DOMAIN("a=-1e300..1e300, b=-1e300..1e300")
WM_REFERENCE(two_sum)
__device__ double2 two_sum(double a, double b) {
    double sum = a + b;
    double from_b = sum - a;
    return make_double2(sum, (a - (sum - from_b)) + (b - from_b));
}
WM_VARIANT(two_sum)

WM_BENCHMARK("Wrap a longitude into -180..180")
WM_DOMAIN("a=-540..540")
__device__ double wrap_longitude(double degrees) {
    if (degrees >= 180.0)
        degrees -= 360.0;
    if (degrees < -180.0)
        degrees += 360.0;
    return degrees;
}
WM_VARIANT(wrap_longitude)

WM_BENCHMARK("The bin of a sample, with the upper edge in the last")
WM_OPERANDS("x, width, bins")
WM_DOMAIN("x=-1000..1000, width=0.01..100, bins=1..4096")
__device__ int bin_of(double x, double width, int bins) {
    int bin = floor(x / width);
    return max(0, min(bin, bins - 1));
}
WM_VARIANT(bin_of)

WM_BENCHMARK("A key that sorts as a double does")
__device__ uint64_t sort_key(double x) {
    uint64_t bits = __double_as_longlong(x);
    return bits >> 63 ? ~bits : bits | 0x8000000000000000ull;
}
WM_VARIANT(sort_key)

WM_BENCHMARK("Welford's update of a mean and its sum of squares")
WM_OPERANDS("state, count, x")
WM_DOMAIN("state=0..1e6, count=0..1000000, x=-1e6..1e6")
__device__ float2 welford(float2 state, int count, float x) {
    float delta = x - state.x;
    state.x += delta / (count + 1);
    state.y += delta * (x - state.x);
    return state;
}
WM_VARIANT(welford)

WM_BENCHMARK("The Lennard-Jones force over distance, with a cutoff")
WM_OPERANDS("distance2, depth")
WM_DOMAIN("distance2=0.5..16, depth=0.1..10")
__device__ double lennard_jones(double distance2, double depth) {
    if (distance2 >= 6.25)
        return 0.0;
    double inverse2 = 1.0 / distance2;
    double inverse6 = inverse2 * inverse2 * inverse2;
    return 24.0 * depth * inverse2 * inverse6 * (2.0 * inverse6 - 1.0);
}
WM_VARIANT(lennard_jones)
