#include <math.h>
#include <stdint.h>
#include <warpmark_reference.h>

typedef union {
    uint32_t integer;
    float real;
} Cell;

static float flushed(float x) { return fpclassify(x) == FP_SUBNORMAL ? copysignf(0, x) : x; }

/* A float atomicAdd flushes subnormal operands and results to zero in global memory, and not in shared. */
void atomics_add(Cell *next, const Cell *old, const Cell *value, const WmParams *params) {
    if (strcmp(wm_param(params, "type"), "float") != 0)
        next->integer = old->integer + value->integer;
    else if (strcmp(wm_param(params, "space"), "shared") == 0)
        next->real = old->real + value->real;
    else
        next->real = flushed(flushed(old->real) + flushed(value->real));
}
