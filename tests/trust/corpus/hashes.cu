#include <stdint.h>
#include <warpmark.cuh>

__device__ uint32_t rotate_left(uint32_t x, int n) { return x << n | x >> (32 - n); }

WM_BENCHMARK("The SplitMix64 output for a counter")
__device__ uint64_t split_mix(uint64_t seed, uint32_t counter) {
    uint64_t z = seed + counter * 0x9e3779b97f4a7c15ull;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9ull;
    z = (z ^ z >> 27) * 0x94d049bb133111ebull;
    return z ^ z >> 31;
}
WM_VARIANT(split_mix)

WM_BENCHMARK("FNV-1a of eight bytes")
__device__ uint32_t fnv1a(uint64_t bytes) {
    uint32_t hash = 2166136261u;
    for (int i = 0; i < 8; i++) {
        hash ^= bytes >> 8 * i & 0xff;
        hash *= 16777619u;
    }
    return hash;
}
WM_VARIANT(fnv1a)

WM_BENCHMARK("The output function of PCG32")
__device__ uint32_t pcg_output(uint64_t state) {
    uint32_t folded = (state >> 18 ^ state) >> 27;
    return __funnelshift_r(folded, folded, state >> 59);
}
WM_VARIANT(pcg_output)

WM_BENCHMARK("A round of Philox 4x32")
__device__ uint4 philox_round(uint4 counter, uint2 key) {
    uint64_t first = uint64_t(counter.x) * 0xd2511f53u;
    uint64_t second = uint64_t(counter.z) * 0xcd9e8d57u;
    return make_uint4(uint32_t(second >> 32) ^ counter.y ^ key.x, uint32_t(second),
                      uint32_t(first >> 32) ^ counter.w ^ key.y, uint32_t(first));
}
WM_VARIANT(philox_round)

WM_BENCHMARK("A quarter round of ChaCha")
__device__ uint4 quarter_round(uint4 s) {
    s.x += s.y;
    s.w = rotate_left(s.w ^ s.x, 16);
    s.z += s.w;
    s.y = rotate_left(s.y ^ s.z, 12);
    s.x += s.y;
    s.w = rotate_left(s.w ^ s.x, 8);
    s.z += s.w;
    s.y = rotate_left(s.y ^ s.z, 7);
    return s;
}
WM_VARIANT(quarter_round)

WM_BENCHMARK("CRC-32 of one more word, from a table of nibbles")
WM_REFERENCE(crc32_word)
__constant__ uint32_t NIBBLES[16] = {0x00000000, 0x1db71064, 0x3b6e20c8, 0x26d930ac, 0x76dc4190, 0x6b6b51f4,
                                     0x4db26158, 0x5005713c, 0xedb88320, 0xf00f9344, 0xd6d6a3e8, 0xcb61b38c,
                                     0x9b64c2b0, 0x86d3d2d4, 0xa00ae278, 0xbdbdf21c};
__device__ uint32_t crc32_word(uint32_t crc, uint32_t word) {
    crc ^= word;
    for (int i = 0; i < 8; i++)
        crc = crc >> 4 ^ NIBBLES[crc & 15];
    return crc;
}
WM_VARIANT(crc32_word)

WM_BENCHMARK("Adler-32 of one more byte, without a division")
WM_OPERANDS("low, high, byte")
WM_DOMAIN("low=0..65520, high=0..65520")
__device__ uint32_t adler_byte(uint32_t low, uint32_t high, uint8_t byte) {
    low += byte;
    if (low >= 65521)
        low -= 65521;
    high += low;
    if (high >= 65521)
        high -= 65521;
    return high << 16 | low;
}
WM_VARIANT(adler_byte)

WM_BENCHMARK("The Internet checksum of eight bytes")
__device__ uint16_t internet_checksum(uint32_t first, uint32_t second) {
    uint32_t sum = first + second;
    sum += sum < first;
    sum = (sum & 0xffff) + (sum >> 16);
    return ~(sum + (sum >> 16));
}
WM_VARIANT(internet_checksum)

WM_BENCHMARK("The slot of a key in a table whose last key marks an empty slot")
WM_OPERANDS("key, slots")
WM_DOMAIN("slots=1..2^31")
__device__ int hash_slot(uint64_t key, uint32_t slots) {
    if (key == 0xffffffffffffffffull)
        return -1;
    key ^= key >> 33;
    key *= 0xff51afd7ed558ccdull;
    return __umulhi(key >> 32, slots);
}
WM_VARIANT(hash_slot)
