// Several small integers in one word.
#include <stdint.h>

WM_BENCHMARK("saturating_add")
WM_TIMED_DOMAIN("a=0..2^32-1, b=0..2^32-1")
__device__ uint32_t intrinsic(uint32_t a, uint32_t b) { return __vaddus4(a, b); }
WM_VARIANT(intrinsic)
__device__ uint32_t bytewise(uint32_t a, uint32_t b) {
    uint32_t sum = 0;
    for (int shift = 0; shift < 32; shift += 8)
        sum |= min((a >> shift & 255) + (b >> shift & 255), 255u) << shift;
    return sum;
}
WM_VARIANT(bytewise)

WM_BENCHMARK("average")
WM_TIMED_DOMAIN("a=0..2^32-1, b=0..2^32-1")
__device__ uint32_t by_masks(uint32_t a, uint32_t b) { return (a | b) - ((a ^ b) >> 1 & 0x7f7f7f7f); }
WM_VARIANT(by_masks)

WM_BENCHMARK("differences")
WM_TIMED_DOMAIN("a=0..2^32-1, b=0..2^32-1")
__device__ uint32_t intrinsic(uint32_t a, uint32_t b) { return __vsadu4(a, b); }
WM_VARIANT(intrinsic)
__device__ uint32_t bytewise(uint32_t a, uint32_t b) {
    uint32_t sum = 0;
    for (int shift = 0; shift < 32; shift += 8)
        sum += abs(int(a >> shift & 255) - int(b >> shift & 255));
    return sum;
}
WM_VARIANT(bytewise)

WM_BENCHMARK("dot")
WM_TIMED_DOMAIN("a=0..2^32-1, b=0..2^32-1")
__device__ uint32_t intrinsic(uint32_t a, uint32_t b) { return __dp4a(a, b, 0u); }
WM_VARIANT(intrinsic)
__device__ uint32_t bytewise(uint32_t a, uint32_t b) {
    uint32_t sum = 0;
    for (int shift = 0; shift < 32; shift += 8)
        sum += (a >> shift & 255) * (b >> shift & 255);
    return sum;
}
WM_VARIANT(bytewise)

WM_BENCHMARK("median")
WM_TIMED_DOMAIN("a=0..2^32-1, b=0..2^32-1, c=0..2^32-1")
__device__ uint32_t of_bytes(uint32_t a, uint32_t b, uint32_t c) {
    return __vmaxu4(__vminu4(a, b), __vminu4(__vmaxu4(a, b), c));
}
WM_VARIANT(of_bytes)

WM_BENCHMARK("mix_samples")
WM_TIMED_DOMAIN("a=0..2^32-1, b=0..2^32-1")
__device__ uint32_t saturating(uint32_t a, uint32_t b) { return __vaddss2(a, b); }
WM_VARIANT(saturating)

WM_BENCHMARK("find_newline")
WM_TIMED_DOMAIN("text=0..2^32-1")
__device__ int intrinsic(uint32_t text) { return __ffs(__vcmpeq4(text, 0x0a0a0a0a)) + 7 >> 3; }
WM_VARIANT(intrinsic)
__device__ int by_borrow(uint32_t text) {
    text ^= 0x0a0a0a0a;
    return __ffs((text - 0x01010101) & ~text & 0x80808080) >> 3;
}
WM_VARIANT(by_borrow)

WM_BENCHMARK("blend")
WM_TIMED_DOMAIN("a=0..2^32-1, b=0..2^32-1, alpha=0..256")
__device__ uint32_t two_at_once(uint32_t a, uint32_t b, uint32_t alpha) {
    uint32_t even = (a & 0xff00ff) * alpha + (b & 0xff00ff) * (256 - alpha);
    uint32_t odd = (a >> 8 & 0xff00ff) * alpha + (b >> 8 & 0xff00ff) * (256 - alpha);
    return __byte_perm(even, odd, 0x7351);
}
WM_VARIANT(two_at_once)

WM_BENCHMARK("reverse_complement")
WM_TIMED_DOMAIN("bases=0..2^64-1")
__device__ uint64_t two_bits_each(uint64_t bases) {
    uint64_t x = __brevll(~bases);
    return (x >> 1 & 0x5555555555555555) | (x & 0x5555555555555555) << 1;
}
WM_VARIANT(two_bits_each)
