#include <stdint.h>
#include <warpmark.cuh>

WM_REFERENCE(add64_high)
WM_VECTOR("0x00000000ffffffff, 1 -> 1")

__device__ uint32_t right(uint64_t a, uint64_t b) {
    uint32_t high;
    asm("{ .reg .u32 low; add.cc.u32 low, %1, %3; addc.u32 %0, %2, %4; }"
        : "=r"(high)
        : "r"(uint32_t(a)), "r"(uint32_t(a >> 32)), "r"(uint32_t(b)), "r"(uint32_t(b >> 32)));
    return high;
}
WM_VARIANT(right)

// The low word is unused, so the compiler deletes the statement that sets the carry flag.
__device__ uint32_t lost_flag(uint64_t a, uint64_t b) {
    uint32_t low, high;
    asm volatile("add.cc.u32 %0, 0, 0;" : "=r"(low));
    asm("add.cc.u32 %0, %1, %2;" : "=r"(low) : "r"(uint32_t(a)), "r"(uint32_t(b)));
    asm volatile("addc.u32 %0, %1, %2;" : "=r"(high) : "r"(uint32_t(a >> 32)), "r"(uint32_t(b >> 32)));
    return high;
}
WM_VARIANT(lost_flag)
