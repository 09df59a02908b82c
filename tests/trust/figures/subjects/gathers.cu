// Tables so large that an entry which was just read is cheaper than the others.
// plain: never reuse operands
#include <stdint.h>

WM_BENCHMARK("words")
WM_TIMED_DOMAIN("x=0..2^32-1")
__device__ uint32_t words[1 << 26];
__device__ uint32_t of_64_kb(uint32_t x) { return words[x >> 18]; }
WM_VARIANT(of_64_kb)
__device__ uint32_t of_2_mb(uint32_t x) { return words[x >> 13]; }
WM_VARIANT(of_2_mb)
__device__ uint32_t of_16_mb(uint32_t x) { return words[x >> 10]; }
WM_VARIANT(of_16_mb)
__device__ uint32_t of_256_mb(uint32_t x) { return words[x >> 6]; }
WM_VARIANT(of_256_mb)

WM_BENCHMARK("rows")
WM_TIMED_DOMAIN("row=0..262143")
__device__ float4 rows[1 << 18];
__device__ float sum_of_row(uint32_t row) {
    float4 r = rows[row];
    return r.x + r.y + r.z + r.w;
}
WM_VARIANT(sum_of_row)

WM_BENCHMARK("past_l1")
WM_TIMED_DOMAIN("index=0..8191")
__device__ float cells[8192];
__device__ float cached(uint32_t index) { return __ldg(cells + index); }
WM_VARIANT(cached)
__device__ float from_l2(uint32_t index) { return __ldcg(cells + index); }
WM_VARIANT(from_l2)

WM_BENCHMARK("coefficients")
WM_TIMED_DOMAIN("index=0..4095")
__device__ float global_terms[4096];
__constant__ float constant_terms[4096];
__device__ float in_global(uint32_t index) { return global_terms[index]; }
WM_VARIANT(in_global)
__device__ float in_constant(uint32_t index) { return constant_terms[index]; }
WM_VARIANT(in_constant)

WM_BENCHMARK("bloom")
WM_TIMED_DOMAIN("key=0..2^32-1")
__device__ uint32_t filter[1 << 20];
__device__ uint32_t three_probes(uint32_t key) {
    uint32_t found = 1;
    for (int i = 0; i < 3; i++) {
        key = (key ^ key >> 15) * 0x2c1b3c6d;
        found &= filter[key >> 12] >> (key & 31);
    }
    return found;
}
WM_VARIANT(three_probes)

WM_BENCHMARK("image")
WM_TIMED_DOMAIN("x=0..1022, y=0..1022")
__device__ float pixels[1024][1024];
__device__ float nearest(float x, float y) { return pixels[int(y + 0.5f)][int(x + 0.5f)]; }
WM_VARIANT(nearest)
__device__ float bilinear(float x, float y) {
    int i = y, j = x;
    float top = pixels[i][j] + (x - j) * (pixels[i][j + 1] - pixels[i][j]);
    float bottom = pixels[i + 1][j] + (x - j) * (pixels[i + 1][j + 1] - pixels[i + 1][j]);
    return top + (y - i) * (bottom - top);
}
WM_VARIANT(bilinear)
