/* How far an approximate float lies from the exact value. The harness and the kernels both read this file. */
#ifndef WARPMARK_APPROXIMATION_ABI_H
#define WARPMARK_APPROXIMATION_ABI_H

#include "../function/abi.h"

#define WM_ACCURACY_KERNEL "wm_accuracy"   /* goes through a domain, and names the worst inputs */
#define WM_STANDARDS_KERNEL "wm_standards" /* the exact value and the bound for each row */

enum { WM_BINADES = 256, WM_MAX_APPROXIMATE = 4 /* floats in a result */ };

/* The inputs over which errors are summed up. */
typedef enum { WM_EVERYWHERE, WM_WHERE_BOUNDED, WM_WHERE_TIMED, WM_REGIONS } WmRegion;

/* Each holds a key << 32 | the index of the input whose key is greatest. */
typedef struct {
    wm_u64 ulps, absolute;
} WmWorst;

/* The GPU counts, and names the inputs that the CPU is to look at. */
typedef struct {
    WmWorst binade[WM_BINADES], region[WM_REGIONS];
    wm_u64 share, simplest_over, simplest_non_finite;
} WmNominees;

typedef struct {
    WmNominees nominees;
    wm_u64 over, non_finite[WM_REGIONS];
} WmAccuracyTally;

typedef struct {
    WmStretch stretch;
    WmSweepRanges timed;
    WmTolerance tolerance;
    wm_u64 tally;
    wm_u64 seed; /* of random inputs; 0 where the index counts through the whole domain */
} WmAccuracyArgs;

/* What the GPU holds one input's result against. */
typedef struct {
    WmTolerance bound;
    double exact[WM_MAX_APPROXIMATE];
} WmStandard;

typedef struct {
    double ulps;     /* steps from the correctly rounded float, as NVIDIA's bounds count them */
    double absolute; /* from the exact value */
    double share;    /* of the bound */
    int non_finite; /* an infinity or NaN stands where it should not, or is missing; the first two are then 0 */
} WmDeviation;

WM_SHARED WmField wm_float_field(void) {
    WmField field = {WM_FLOAT, 0, 4};
    return field;
}

WM_SHARED int wm_is_bound(WmTolerance bound) { return bound.ulps < wm_unlimited(); }
WM_SHARED wm_u32 wm_binade(wm_u64 float_bits) { return float_bits >> 23 & (WM_BINADES - 1); }

/* A cast would flush subnormals in a fast-math build. */
WM_SHARED wm_u32 wm_nearest_float(double exact) {
    union {
        float value;
        wm_u32 bits;
    } pun;
#ifdef __CUDACC__
    asm("cvt.rn.f32.f64 %0, %1;" : "=f"(pun.value) : "d"(exact));
#else
    pun.value = (float)exact;
#endif
    return pun.bits;
}

WM_SHARED double wm_within(double share, double error, double bound) {
    return bound > 0 && error < share * bound ? error / bound : share;
}

/* Widens `worst` by one float of a result. A correctly rounded one keeps any bound. */
WM_SHARED void wm_deviate(WmDeviation *worst, wm_u32 got, double exact, WmTolerance bound) {
    const WmField field = wm_float_field();
    const wm_u32 want = wm_nearest_float(exact);
    int finite =
        wm_magnitude(field, got) < wm_infinity(field) && wm_magnitude(field, want) < wm_infinity(field);
    double absolute = finite ? wm_real(field, got) - exact : 0;
    absolute = absolute < 0 ? -absolute : absolute;
    worst->absolute = absolute > worst->absolute ? absolute : worst->absolute;
    if (got == want || (wm_is_nan(field, got) && wm_is_nan(field, want)))
        return;
    double ulps = wm_ulps_apart(field, got, want), share = wm_within(wm_unlimited(), ulps, bound.ulps);
    if (finite) {
        share = wm_within(share, absolute, bound.absolute);
        share = wm_within(share, absolute, bound.relative * (exact < 0 ? -exact : exact));
        worst->ulps = ulps > worst->ulps ? ulps : worst->ulps;
    }
    worst->non_finite |= !finite;
    worst->share = wm_is_bound(bound) && share > worst->share ? share : worst->share;
}

/* The bits of one operand of input `index`. `digits` starts as the index, and serves the operands in turn. */
WM_SHARED wm_u64 wm_accuracy_operand(const WmAccuracyArgs *args, wm_u32 operand, wm_u32 index, wm_u32 *digits) {
    if (!args->seed)
        return wm_sweep_operand(&args->stretch.ranges, operand, wm_float_field(), digits);
    wm_u64 random = wm_scramble((args->seed << 32 | index) * WM_MAX_OPERANDS + operand) >> 32;
    return wm_from_ordinal(wm_float_field(),
                           args->stretch.ranges.low[operand] +
                               (random * (args->stretch.ranges.last_digit[operand] + 1) >> 32));
}

#endif
