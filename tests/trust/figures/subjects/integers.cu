// Division, hashing and dates.
#include <stdint.h>

WM_BENCHMARK("quotient_of_small")
WM_TIMED_DOMAIN("n=0..2^32-1, d=1..100000")
__device__ uint64_t wide(uint64_t n, uint64_t d) { return n / d; }
WM_VARIANT(wide)
__device__ uint64_t narrowed(uint64_t n, uint64_t d) { return uint32_t(n) / uint32_t(d); }
WM_VARIANT(narrowed)

WM_BENCHMARK("quotient_of_mixed")
WM_TIMED_DOMAIN("n=0..2^33, d=1..100000")
__device__ uint64_t wide(uint64_t n, uint64_t d) { return n / d; }
WM_VARIANT(wide)

WM_BENCHMARK("floor_modulo")
WM_TIMED_DOMAIN("n=-1000000..1000000, d=1..1000")
__device__ int twice(int n, int d) { return (n % d + d) % d; }
WM_VARIANT(twice)
__device__ int corrected(int n, int d) {
    int rest = n % d;
    return rest < 0 ? rest + d : rest;
}
WM_VARIANT(corrected)

WM_BENCHMARK("scramble")
WM_TIMED_DOMAIN("x=0..2^64-1")
__device__ uint64_t multiplying(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}
WM_VARIANT(multiplying)
__device__ uint64_t shifting(uint64_t x) {
    x ^= x << 13;
    x ^= x >> 7;
    return x ^ x << 17;
}
WM_VARIANT(shifting)

WM_BENCHMARK("weekday")
WM_TIMED_DOMAIN("year=1600..2400, month=1..12, day=1..28")
__device__ int zeller(int year, int month, int day) {
    if (month < 3) {
        month += 12;
        year--;
    }
    return (day + 13 * (month + 1) / 5 + year + year / 4 - year / 100 + year / 400) % 7;
}
WM_VARIANT(zeller)

WM_BENCHMARK("utf8")
WM_TIMED_DOMAIN("point=0..70000")
__device__ uint32_t encode(uint32_t point) {
    uint32_t last = 0x80 | (point & 63), middle = 0x80 | (point >> 6 & 63);
    if (point < 0x80)
        return point;
    if (point < 0x800)
        return 0xc0 | point >> 6 | last << 8;
    if (point < 0x10000)
        return 0xe0 | point >> 12 | middle << 8 | last << 16;
    return 0xf0 | point >> 18 | (0x80 | (point >> 12 & 63)) << 8 | middle << 16 | last << 24;
}
WM_VARIANT(encode)

WM_BENCHMARK("interpreter")
WM_TIMED_DOMAIN("code=0..5, a=1..10000, b=1..10000")
__device__ int step(int code, int a, int b) {
    switch (code) {
    case 0: return a + b;
    case 1: return a - b;
    case 2: return a * b;
    case 3: return a / b;
    case 4: return a % b;
    default: return min(a, b);
    }
}
WM_VARIANT(step)
