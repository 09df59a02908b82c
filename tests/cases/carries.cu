// No vectors: the generator has to find each fault unaided.
#include <warpmark.cuh>

WM_REFERENCE(add128)

struct U128 {
    unsigned limb[4];
};

template <int Fault> __device__ U128 add(U128 a, U128 b) {
    U128 sum;
    unsigned carry = 0;
    for (int i = 0; i < 4; i++) {
        unsigned partial = a.limb[i] + b.limb[i];
        sum.limb[i] = partial + carry;
        bool first = partial < a.limb[i], second = sum.limb[i] < partial;
        carry = Fault == 1 && i == 2   ? 0
                : Fault == 2           ? sum.limb[i] < a.limb[i]
                : Fault == 3 && i == 2 ? first || (second && sum.limb[1] != 0)
                                       : first || second;
    }
    return sum;
}
WM_VARIANT_AS(right, add<0>)
WM_VARIANT_AS(dropped, add<1>)
WM_VARIANT_AS(ignores_carry_in, add<2>)
WM_VARIANT_AS(once_in_2_to_64, add<3>)

WM_VARIANT_AS(admitted, add<1>)
WM_KNOWN_WRONG(admitted, "it drops a carry")

WM_VARIANT_AS(slandered, add<0>)
WM_KNOWN_WRONG(slandered, "nothing is wrong with it")
