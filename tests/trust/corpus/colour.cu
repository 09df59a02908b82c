#include <stdint.h>
#include <warpmark.cuh>

WM_BENCHMARK("Studio-range YUV to RGB")
__device__ uint8_t to_byte(int x) { return min(max(x >> 8, 0), 255); }
__device__ uchar4 yuv_to_rgb(uint8_t y, uint8_t u, uint8_t v) {
    int luma = 298 * (y - 16) + 128;
    return make_uchar4(to_byte(luma + 409 * (v - 128)), to_byte(luma - 100 * (u - 128) - 208 * (v - 128)),
                       to_byte(luma + 516 * (u - 128)), 255);
}
WM_VARIANT(yuv_to_rgb)

WM_BENCHMARK("Blend one pixel over another")
WM_REFERENCE(blend)
__device__ uint8_t mix_channel(uint32_t over, uint32_t under, uint32_t alpha) {
    uint32_t sum = over * alpha + under * (255 - alpha) + 128;
    return (sum + (sum >> 8)) >> 8;
}
__device__ uchar4 blend(uchar4 over, uchar4 under) {
    return make_uchar4(mix_channel(over.x, under.x, over.w), mix_channel(over.y, under.y, over.w),
                       mix_channel(over.z, under.z, over.w), under.w);
}
WM_VARIANT(blend)

WM_BENCHMARK("Pack three floats as RGB565")
__device__ uint32_t level(float x, float top) { return __float2uint_rn(__saturatef(x) * top); }
__device__ uint16_t pack565(float3 c) {
    return level(c.x, 31.0f) << 11 | level(c.y, 63.0f) << 5 | level(c.z, 31.0f);
}
WM_VARIANT(pack565)

WM_BENCHMARK("The luminance of a linear colour")
WM_DOMAIN("a=0..1")
__device__ float luminance(float3 c) { return 0.2126f * c.x + 0.7152f * c.y + 0.0722f * c.z; }
WM_VARIANT(luminance)

WM_BENCHMARK("Encode a linear value as sRGB")
WM_DOMAIN("a=0..1")
__device__ float to_srgb(float x) {
    return x <= 0.0031308f ? 12.92f * x : 1.055f * __powf(x, 0.41666666f) - 0.055f;
}
WM_VARIANT(to_srgb)

WM_BENCHMARK("Quantise to a signed byte")
WM_OPERANDS("x, scale, zero")
WM_DOMAIN("x=-1000..1000, scale=0.001..10, zero=-128..127")
WM_REFERENCE(quantise)
__device__ int8_t quantise(float x, float scale, int zero) {
    int step = __float2int_rn(x / scale) + zero;
    return max(-128, min(step, 127));
}
WM_VARIANT(quantise)

WM_BENCHMARK("Dequantise one of eight 4-bit weights")
WM_OPERANDS("packed, index, scale, offset")
WM_DOMAIN("index=0..7, scale=-4..4, offset=-4..4")
__device__ float dequantise(uint32_t packed, int index, float scale, float offset) {
    int weight = int(packed >> 4 * index & 15) - 8;
    return weight * scale + offset;
}
WM_VARIANT(dequantise)

WM_BENCHMARK("Round the bits of a float to a bfloat16")
__device__ uint16_t to_bfloat16(uint32_t bits) {
    if ((bits & 0x7fffffff) > 0x7f800000)
        return bits >> 16 | 0x40;
    return (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}
WM_VARIANT(to_bfloat16)

WM_BENCHMARK("The Paeth predictor of 16-bit samples")
__device__ uint16_t paeth(uint16_t left, uint16_t above, uint16_t corner) {
    int to_left = abs(above - corner);
    int to_above = abs(left - corner);
    int to_corner = abs(left + above - 2 * corner);
    if (to_left <= to_above && to_left <= to_corner)
        return left;
    return to_above <= to_corner ? above : corner;
}
WM_VARIANT(paeth)
