#include "divide.cuh"

WM_BENCHMARK("Multiply modulo the prime 2^64 - 2^32 + 1")
WM_REFERENCE(multiply_goldilocks)
WM_VECTOR("0xffffffff00000000, 0xffffffff00000000 -> 1")
WM_VECTOR("2^48, 2^48 -> 0xffffffff00000000")

constexpr uint64_t PRIME = 0xffffffff00000001, WRAP = 0xffffffff; // 2^64 modulo the prime

#ifdef WM_HAS_INT128
__device__ uint64_t percent(uint64_t a, uint64_t b) { return static_cast<unsigned __int128>(a) * b % PRIME; }
WM_VARIANT(percent)
#else
WM_SKIPPED(percent, NO_INT128)
#endif

// Modulo this prime 2^96 is -1, so the product's upper words fold down without a division.
__device__ uint64_t folding(uint64_t a, uint64_t b) {
    Product x = product_of(a, b);
    uint64_t top = x.high >> 32, middle = uint32_t(x.high) * WRAP;
    uint64_t sum = x.low - top - (x.low < top ? WRAP : 0) + middle;
    return sum < middle || sum >= PRIME ? sum + WRAP : sum;
}
WM_VARIANT(folding)
