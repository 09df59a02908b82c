#include "limbs.cuh"

WM_BENCHMARK("Add and subtract wide integers")
WM_REFERENCE(carry_add)

enum Op { Add, Sub };
WM_PARAM(op, Add, Sub)
WM_PARAM(bits, 64, 128, 256, 512, 1024)
WM_VECTOR_IF(op == Add, "0xffffffff, 1 -> 0x100000000")
WM_VECTOR_IF(op == Add && bits > 64, "0xffffffffffffffff, 0xffffffffffffffff -> 0x1fffffffffffffffe")
WM_VECTOR_IF(op == Add, "-1, 1 -> 0")
WM_VECTOR_IF(op == Sub, "0, 1 -> -1")

static_assert(bits % 64 == 0, "bits is a multiple of 64");
constexpr int N = bits / 32;
using Wide = Limbs<N>;

// Either of a limb's two additions can carry, so each needs a compare.
template <class T> __device__ T step(T a, T b, T &carry) {
    T partial = op == Add ? a + b : a - b, result = op == Add ? partial + carry : partial - carry;
    carry = op == Add ? (partial < a) | (result < partial) : (a < b) | (partial < carry);
    return result;
}

__device__ Wide compare(Wide a, Wide b) {
    uint32_t carry = 0;
#pragma unroll
    for (int i = 0; i < N; i++)
        a.limb[i] = step(a.limb[i], b.limb[i], carry);
    return a;
}
WM_VARIANT(compare)

// The compiler's own uint64_t carries within a limb, and compares carry between them.
__device__ Wide compare64(Wide a, Wide b) {
    uint64_t carry = 0;
#pragma unroll
    for (int i = 0; i < N / 2; i++)
        set_pair(a, i, step(pair_at(a, i), pair_at(b, i), carry));
    return a;
}
WM_VARIANT(compare64)

__device__ Wide wider_type(Wide a, Wide b) {
    int64_t sum = 0;
#pragma unroll
    for (int i = 0; i < N; i++) {
        sum = (sum >> 32) + (op == Add ? int64_t(a.limb[i]) + b.limb[i] : int64_t(a.limb[i]) - b.limb[i]);
        a.limb[i] = uint32_t(sum);
    }
    return a;
}
WM_VARIANT(wider_type)

#ifdef WM_HAS_INT128
// The same on the compiler's own __int128, with compares between limbs of 128 bits.
__device__ Wide int128(Wide a, Wide b) {
    using U128 = unsigned __int128;
    U128 carry = 0;
#pragma unroll
    for (int i = 0; i + 1 < N / 2; i += 2) {
        U128 sum = step(U128(pair_at(a, i + 1)) << 64 | pair_at(a, i),
                        U128(pair_at(b, i + 1)) << 64 | pair_at(b, i), carry);
        set_pair(a, i, uint64_t(sum));
        set_pair(a, i + 1, uint64_t(sum >> 64));
    }
    return a;
}
WM_VARIANT(int128)
WM_SKIP_IF(int128, bits % 128, "the width is no multiple of 128 bits")
#else
WM_SKIPPED(int128, NO_INT128)
#endif

// add.cc and addc.cc, or sub.cc and subc.cc, each in a volatile asm statement.
__device__ Wide ptx32(Wide a, Wide b) {
#pragma unroll
    for (int i = 0; i < N; i++)
        a.limb[i] = op == Add ? add_cc(a.limb[i], b.limb[i], i > 0) : sub_cc(a.limb[i], b.limb[i], i > 0);
    return a;
}
WM_VARIANT(ptx32)

__device__ Wide ptx64(Wide a, Wide b) {
#pragma unroll
    for (int i = 0; i < N / 2; i++)
        set_pair(a, i,
                 op == Add ? add_cc(pair_at(a, i), pair_at(b, i), i > 0)
                           : sub_cc(pair_at(a, i), pair_at(b, i), i > 0));
    return a;
}
WM_VARIANT(ptx64)

__device__ Wide constant_carry(Wide a, Wide b) {
#pragma unroll
    for (int i = 0; i < N; i++)
        a.limb[i] = op == Add ? a.limb[i] + b.limb[i] : a.limb[i] - b.limb[i];
    return a;
}
WM_VARIANT(constant_carry)
WM_KNOWN_WRONG(constant_carry, "every carry is taken to be 0, to show what they cost")
