// Operands that would spill under 64 registers a thread.
#include <warpmark.cuh>

WM_PARAM(bits, 256, 1024)
WM_VECTOR("-1, 1 -> 0")

struct Wide {
    unsigned long long limb[bits / 64];
};

__device__ Wide add(Wide a, Wide b) {
    asm volatile("add.cc.u64 %0, %0, %1;" : "+l"(a.limb[0]) : "l"(b.limb[0]));
#pragma unroll
    for (int i = 1; i < bits / 64; i++)
        asm volatile("addc.cc.u64 %0, %0, %1;" : "+l"(a.limb[i]) : "l"(b.limb[i]));
    return a;
}
WM_VARIANT(add)
