// Operands of mixed fields with padding between, and each kind of parameter.
#include <stdint.h>
#include <warpmark.cuh>

WM_OPERANDS("item, scale")
WM_PARAM(shift, 1, 5)
WM_TYPE_PARAM(Real, float, double)
WM_VECTOR_IF(shift == 1, "{3, 1.5, -2}, 2 -> {6, 3, -1}")

struct Item {
    uint8_t tag;
    Real weight;
    int16_t count;
};

__device__ Item plain(Item item, const Real &scale) {
    return {uint8_t(item.tag << shift), item.weight * scale, int16_t(item.count + 1)};
}
WM_VARIANT(plain)

__device__ Item in_place(Item item, const Real &scale) {
    item.tag *= 1 << shift;
    item.weight *= scale;
    item.count++;
    return item;
}
WM_VARIANT(in_place)

__device__ Item careless(Item item, const Real &scale) {
    item.count -= item.count == INT16_MAX;
    return plain(item, scale);
}
WM_VARIANT(careless)
