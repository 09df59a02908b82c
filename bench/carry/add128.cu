#include <warpmark.cuh>

WM_BENCHMARK("Add two 128-bit integers")
WM_REFERENCE(carry_add128)
WM_VECTOR("0xffffffff, 1 -> 0x100000000")
WM_VECTOR("0xffffffffffffffff, 0xffffffff00000001 -> 0x1ffffffff00000000")
WM_VECTOR("-1, 1 -> 0")

struct U128 {
    unsigned limb[4];
};

// Either of a limb's two additions can carry, so each needs a compare.
__device__ U128 compare(U128 a, U128 b) {
    U128 sum;
    unsigned carry = 0;
#pragma unroll
    for (int i = 0; i < 4; i++) {
        unsigned partial = a.limb[i] + b.limb[i];
        sum.limb[i] = partial + carry;
        carry = (partial < a.limb[i]) | (sum.limb[i] < partial);
    }
    return sum;
}
WM_VARIANT(compare)

// One asm statement: the compiler does not know that the carry flag is live between two.
__device__ U128 add_cc(U128 a, U128 b) {
    asm("add.cc.u32  %0, %0, %4;"
        "addc.cc.u32 %1, %1, %5;"
        "addc.cc.u32 %2, %2, %6;"
        "addc.u32    %3, %3, %7;"
        : "+r"(a.limb[0]), "+r"(a.limb[1]), "+r"(a.limb[2]), "+r"(a.limb[3])
        : "r"(b.limb[0]), "r"(b.limb[1]), "r"(b.limb[2]), "r"(b.limb[3]));
    return a;
}
WM_VARIANT(add_cc)
