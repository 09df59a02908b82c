// Tables that fit the first level of their cache, whichever entries are read.
#include <stdint.h>

template <class T, int Size> struct Table { T at[Size]; };

template <class T, int Size> constexpr __host__ __device__ Table<T, Size> rising(T step) {
    Table<T, Size> table = {};
    for (int i = 0; i < Size; i++)
        table.at[i] = step * i;
    return table;
}

constexpr __host__ __device__ uint32_t crc_bits(uint32_t crc, int bits) {
    for (int i = 0; i < bits; i++)
        crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    return crc;
}

template <int Bits> constexpr __host__ __device__ Table<uint32_t, 1 << Bits> crc_table() {
    Table<uint32_t, 1 << Bits> table = {};
    for (int i = 0; i < 1 << Bits; i++)
        table.at[i] = crc_bits(i, Bits);
    return table;
}

WM_BENCHMARK("crc")
WM_TIMED_DOMAIN("word=0..2^32-1")
__device__ const Table<uint32_t, 256> global_bytes = crc_table<8>();
__constant__ Table<uint32_t, 256> constant_bytes = crc_table<8>();
__device__ const Table<uint32_t, 16> global_nibbles = crc_table<4>();
__device__ uint32_t bytes_in_global(uint32_t word) {
    for (int i = 0; i < 4; i++)
        word = word >> 8 ^ global_bytes.at[word & 255];
    return word;
}
WM_VARIANT(bytes_in_global)
__device__ uint32_t bytes_in_constant(uint32_t word) {
    for (int i = 0; i < 4; i++)
        word = word >> 8 ^ constant_bytes.at[word & 255];
    return word;
}
WM_VARIANT(bytes_in_constant)
__device__ uint32_t nibbles_in_global(uint32_t word) {
    for (int i = 0; i < 8; i++)
        word = word >> 4 ^ global_nibbles.at[word & 15];
    return word;
}
WM_VARIANT(nibbles_in_global)
__device__ uint32_t no_table(uint32_t word) { return crc_bits(word, 32); }
WM_VARIANT(no_table)

WM_BENCHMARK("codebook")
WM_TIMED_DOMAIN("code=0..15")
__device__ const Table<float, 16> global_levels = rising<float, 16>(0.125f);
__constant__ Table<float, 16> constant_levels = rising<float, 16>(0.125f);
__device__ float in_global(uint32_t code) { return global_levels.at[code]; }
WM_VARIANT(in_global)
__device__ float in_constant(uint32_t code) { return constant_levels.at[code]; }
WM_VARIANT(in_constant)

WM_BENCHMARK("two_entries")
WM_TIMED_DOMAIN("side=0..1")
__constant__ Table<float, 2> weights = rising<float, 2>(0.75f);
__device__ float in_constant(uint32_t side) { return weights.at[side]; }
WM_VARIANT(in_constant)

WM_BENCHMARK("substitute")
WM_TIMED_DOMAIN("word=0..2^32-1")
__device__ const Table<uint8_t, 256> box = rising<uint8_t, 256>(167);
__device__ uint32_t four_bytes(uint32_t word) {
    return box.at[word & 255] | box.at[word >> 8 & 255] << 8 | box.at[word >> 16 & 255] << 16 |
           uint32_t(box.at[word >> 24]) << 24;
}
WM_VARIANT(four_bytes)

WM_BENCHMARK("curve")
WM_TIMED_DOMAIN("x=0..254")
__device__ const Table<float, 256> global_knots = rising<float, 256>(0.3f);
__constant__ Table<float, 256> constant_knots = rising<float, 256>(0.3f);
__device__ float between(const float *knots, float x) {
    int i = x;
    return knots[i] + (x - i) * (knots[i + 1] - knots[i]);
}
__device__ float in_global(float x) { return between(global_knots.at, x); }
WM_VARIANT(in_global)
__device__ float in_constant(float x) { return between(constant_knots.at, x); }
WM_VARIANT(in_constant)

WM_BENCHMARK("find_bin")
WM_TIMED_DOMAIN("key=0..6399")
__device__ const Table<uint32_t, 64> edges = rising<uint32_t, 64>(100);
__device__ uint32_t halving(uint32_t key) {
    uint32_t bin = 0;
    for (uint32_t step = 32; step; step /= 2)
        if (edges.at[bin + step] <= key)
            bin += step;
    return bin;
}
WM_VARIANT(halving)
__device__ uint32_t scanning(uint32_t key) {
    uint32_t bin = 0;
    while (bin < 63 && edges.at[bin + 1] <= key)
        bin++;
    return bin;
}
WM_VARIANT(scanning)

WM_BENCHMARK("sorted_keys")
WM_TIMED_DOMAIN("key=0..1023999")
__device__ const Table<uint32_t, 1024> keys = rising<uint32_t, 1024>(1000);
__device__ uint32_t halving(uint32_t key) {
    uint32_t at = 0;
    for (uint32_t step = 512; step; step /= 2)
        if (keys.at[at + step] <= key)
            at += step;
    return at;
}
WM_VARIANT(halving)

WM_BENCHMARK("palette")
WM_TIMED_DOMAIN("index=0..255")
__device__ float4 colours[256];
__device__ float4 colour(uint32_t index) { return colours[index]; }
WM_VARIANT(colour)

WM_BENCHMARK("month")
WM_TIMED_DOMAIN("index=0..11")
__device__ int days_before(int index) {
    static const int days[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
    return days[index];
}
WM_VARIANT(days_before)
