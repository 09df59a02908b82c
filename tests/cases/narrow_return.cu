// The cell always ends right, but a value that loses gets back only half of the old one.
#include <warpmark.cuh>

__device__ unsigned narrow(unsigned *cell, unsigned value) {
    unsigned short seen = *(volatile unsigned *)cell;
    return value > seen ? atomicMax(cell, value) : seen;
}
WM_VARIANT(narrow)

__device__ unsigned whole(unsigned *cell, unsigned value) {
    unsigned seen = *(volatile unsigned *)cell;
    return value > seen ? atomicMax(cell, value) : seen;
}
WM_VARIANT(whole)
