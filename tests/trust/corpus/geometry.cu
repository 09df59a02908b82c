#include <stdint.h>
#include <warpmark.cuh>

struct Complex {
    double re, im;
};

__device__ float dot(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

WM_BENCHMARK("Multiply complex floats")
WM_REFERENCE(complex_multiply)
WM_DOMAIN("a=-1e9..1e9, b=-1e9..1e9")
__device__ float2 complex_multiply(float2 a, float2 b) {
    return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}
WM_VARIANT(complex_multiply)

WM_BENCHMARK("The reciprocal of a complex double, scaled against overflow")
__device__ Complex complex_reciprocal(Complex z) {
    if (fabs(z.re) >= fabs(z.im)) {
        double ratio = z.im / z.re;
        double scale = 1.0 / (z.re + z.im * ratio);
        return {scale, -ratio * scale};
    }
    double ratio = z.re / z.im;
    double scale = 1.0 / (z.im + z.re * ratio);
    return {ratio * scale, -scale};
}
WM_VARIANT(complex_reciprocal)

WM_BENCHMARK("The steps before a point leaves the Mandelbrot set, up to 8")
WM_DOMAIN("a=-2..2")
__device__ int escape_time(float2 c) {
    float x = c.x, y = c.y;
    for (int step = 0; step < 8; step++) {
        if (x * x + y * y > 4.0f)
            return step;
        float next = x * x - y * y + c.x;
        y = 2.0f * x * y + c.y;
        x = next;
    }
    return 8;
}
WM_VARIANT(escape_time)

WM_BENCHMARK("The cross product")
__device__ float3 cross(float3 a, float3 b) {
    return make_float3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
WM_VARIANT(cross)

WM_BENCHMARK("Normalise a vector, unless it is too short")
WM_DOMAIN("a=-1e6..1e6")
__device__ float3 normalise(float3 v) {
    float length2 = dot(v, v);
    float scale = length2 > 1e-20f ? rsqrtf(length2) : 0.0f;
    return make_float3(v.x * scale, v.y * scale, v.z * scale);
}
WM_VARIANT(normalise)

WM_BENCHMARK("Where a ray from the origin meets a sphere, or -1")
WM_OPERANDS("direction, centre, radius")
WM_DOMAIN("direction=-1..1, centre=-100..100, radius=0.1..100")
__device__ float hit_sphere(float3 direction, float3 centre, float radius) {
    float along = dot(direction, centre);
    float discriminant = along * along - dot(centre, centre) + radius * radius;
    return discriminant < 0.0f ? -1.0f : along - sqrtf(discriminant);
}
WM_VARIANT(hit_sphere)

WM_BENCHMARK("The side of a line on which a point lies")
WM_DOMAIN("a=-1000000000..1000000000, b=-1000000000..1000000000, c=-1000000000..1000000000")
WM_REFERENCE(orientation)
__device__ int orientation(int2 a, int2 b, int2 c) {
    int64_t area = int64_t(b.x - a.x) * (c.y - a.y) - int64_t(b.y - a.y) * (c.x - a.x);
    return (area > 0) - (area < 0);
}
WM_VARIANT(orientation)

WM_BENCHMARK("The intersection of two boxes over their union")
WM_DOMAIN("a=0..4096, b=0..4096")
__device__ float overlap_share(float4 a, float4 b) {
    float width = fminf(a.x + a.z, b.x + b.z) - fmaxf(a.x, b.x);
    float height = fminf(a.y + a.w, b.y + b.w) - fmaxf(a.y, b.y);
    if (width <= 0.0f || height <= 0.0f)
        return 0.0f;
    float both = width * height;
    return both / (a.z * a.w + b.z * b.w - both);
}
WM_VARIANT(overlap_share)

WM_BENCHMARK("The better of two candidates, and on a tie the earlier")
struct Candidate {
    float score;
    int index;
};
__device__ Candidate better(Candidate a, Candidate b) {
    return a.score > b.score || (a.score == b.score && a.index < b.index) ? a : b;
}
WM_VARIANT(better)
