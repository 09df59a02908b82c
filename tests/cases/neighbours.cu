// A 16-bit add through its 32-bit word. One variant lets a carry into the cell beside it.
#include <warpmark.cuh>

__device__ unsigned *word_of(unsigned short *cell) {
    return reinterpret_cast<unsigned *>(size_t(cell) & ~size_t(2));
}
__device__ unsigned shift_of(unsigned short *cell) { return 8 * (size_t(cell) & 2); }

__device__ void carries(unsigned short *cell, unsigned short value) {
    atomicAdd(word_of(cell), unsigned(value) << shift_of(cell));
}
WM_VARIANT(carries)

__device__ void by_swap(unsigned short *cell, unsigned short value) {
    const unsigned shift = shift_of(cell), mask = 0xffffu << shift;
    unsigned old = *static_cast<volatile unsigned *>(word_of(cell)), assumed;
    do
        assumed = old, old = atomicCAS(word_of(cell), assumed,
                                       (assumed & ~mask) | ((assumed + (unsigned(value) << shift)) & mask));
    while (old != assumed);
}
WM_VARIANT(by_swap)
