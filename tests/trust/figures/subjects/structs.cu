// Vectors, matrices and wide numbers. Every field has the type of the member x.
#include <math.h>
#include <stdint.h>

inline __device__ float dot(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

WM_BENCHMARK("normalise")
WM_TIMED_DOMAIN("v=-10..10")
__device__ float3 dividing(float3 v) {
    float length = sqrtf(dot(v, v));
    return {v.x / length, v.y / length, v.z / length};
}
WM_VARIANT(dividing)
__device__ float3 by_rsqrt(float3 v) {
    float scale = rsqrtf(dot(v, v));
    return {v.x * scale, v.y * scale, v.z * scale};
}
WM_VARIANT(by_rsqrt)

WM_BENCHMARK("cross")
WM_TIMED_DOMAIN("a=-1..1, b=-1..1")
__device__ float3 product(float3 a, float3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
WM_VARIANT(product)

WM_BENCHMARK("quaternion")
WM_TIMED_DOMAIN("a=-1..1, b=-1..1")
__device__ float4 product(float4 a, float4 b) {
    return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
            a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}
WM_VARIANT(product)

WM_BENCHMARK("complex_quotient")
WM_TIMED_DOMAIN("a=-10..10, b=-10..10")
__device__ double2 textbook(double2 a, double2 b) {
    double scale = 1 / (b.x * b.x + b.y * b.y);
    return {(a.x * b.x + a.y * b.y) * scale, (a.y * b.x - a.x * b.y) * scale};
}
WM_VARIANT(textbook)
__device__ double2 smith(double2 a, double2 b) {
    if (fabs(b.x) >= fabs(b.y)) {
        double ratio = b.y / b.x, scale = 1 / (b.x + b.y * ratio);
        return {(a.x + a.y * ratio) * scale, (a.y - a.x * ratio) * scale};
    }
    double ratio = b.x / b.y, scale = 1 / (b.x * ratio + b.y);
    return {(a.x * ratio + a.y) * scale, (a.y * ratio - a.x) * scale};
}
WM_VARIANT(smith)

WM_BENCHMARK("ray")
WM_TIMED_DOMAIN("origin=-2..2, direction=-1..1")
__device__ float to_sphere(float3 origin, float3 direction) {
    float a = dot(direction, direction), b = dot(origin, direction),
          gap = b * b - a * (dot(origin, origin) - 1);
    return gap < 0 ? -1 : (-b - sqrtf(gap)) / a;
}
WM_VARIANT(to_sphere)

WM_BENCHMARK("hue")
WM_TIMED_DOMAIN("c=0..1")
__device__ float of_rgb(float3 c) {
    float top = fmaxf(c.x, fmaxf(c.y, c.z)), span = top - fminf(c.x, fminf(c.y, c.z)) + 1e-6f;
    if (top == c.x)
        return (c.y - c.z) / span;
    return top == c.y ? 2 + (c.z - c.x) / span : 4 + (c.x - c.y) / span;
}
WM_VARIANT(of_rgb)

WM_BENCHMARK("determinant")
WM_TIMED_DOMAIN("m=-1..1")
struct Matrix {
    float x[9];
};
__device__ float by_cofactors(Matrix m) {
    const float *e = m.x;
    return e[0] * (e[4] * e[8] - e[5] * e[7]) - e[1] * (e[3] * e[8] - e[5] * e[6]) +
           e[2] * (e[3] * e[7] - e[4] * e[6]);
}
WM_VARIANT(by_cofactors)

WM_BENCHMARK("sort_four")
WM_TIMED_DOMAIN("v=-1000..1000")
__device__ void order(int &a, int &b) {
    int least = min(a, b);
    b = max(a, b);
    a = least;
}
__device__ int4 network(int4 v) {
    order(v.x, v.y);
    order(v.z, v.w);
    order(v.x, v.z);
    order(v.y, v.w);
    order(v.y, v.z);
    return v;
}
WM_VARIANT(network)

WM_BENCHMARK("quarter_round")
WM_TIMED_DOMAIN("v=each 0..2^32-1")
__device__ void stir(uint32_t &a, uint32_t b, uint32_t &c, int turn) {
    a += b;
    c = __funnelshift_l(c ^ a, c ^ a, turn);
}
__device__ uint4 chacha(uint4 v) {
    stir(v.x, v.y, v.w, 16);
    stir(v.z, v.w, v.y, 12);
    stir(v.x, v.y, v.w, 8);
    stir(v.z, v.w, v.y, 7);
    return v;
}
WM_VARIANT(chacha)

WM_BENCHMARK("morton")
WM_TIMED_DOMAIN("p=each 0..1023")
__device__ uint32_t spread(uint32_t x) {
    x = (x | x << 16) & 0x030000ff;
    x = (x | x << 8) & 0x0300f00f;
    x = (x | x << 4) & 0x030c30c3;
    return (x | x << 2) & 0x09249249;
}
__device__ uint32_t interleave(uint3 p) { return spread(p.x) | spread(p.y) << 1 | spread(p.z) << 2; }
WM_VARIANT(interleave)

WM_BENCHMARK("compare_wide")
WM_TIMED_DOMAIN("a=each 0..3, b=each 0..3")
struct Wide {
    uint32_t x[4];
};
__device__ int from_the_top(Wide a, Wide b) {
    for (int i = 3; i >= 0; i--)
        if (a.x[i] != b.x[i])
            return a.x[i] < b.x[i] ? -1 : 1;
    return 0;
}
WM_VARIANT(from_the_top)
