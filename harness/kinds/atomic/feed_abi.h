/* The values that a memory operation is timed on. Both compilers read this file. */
#ifndef WARPMARK_ATOMIC_FEED_ABI_H
#define WARPMARK_ATOMIC_FEED_ABI_H

#include "../../values/hostile_abi.h"
#include "abi.h"

#define WM_DRAW_KERNEL "wm_draw"   /* a value for every operation of a trip */
#define WM_RESET_KERNEL "wm_reset" /* makes a table's cells fresh */
#define WM_HOLD_KERNEL "wm_hold"   /* waits for the cycles that it is given, while the host queues launches */

typedef enum {
    WM_SHUFFLED,
    WM_CANCELLING, /* a thread's second value mirrors its first in the range, its fourth its third, and so on */
    WM_ASCENDING,
    WM_DESCENDING
} WmArrangement;

/* The bits of a field's lowest value and of its highest. Between them the values are spread evenly over the
 * reals, or else over the ordinals. */
typedef struct {
    WmField field;
    wm_u16 over_reals;
    wm_u64 low, high;
} WmSpan;

/* A value starts as that of one of WM_TIMED_ROWS `rows`, which a field too wide for a span keeps. */
typedef struct {
    wm_u64 values, rows, fresh, seed;
    wm_u32 threads, arrangement, spans;
    WmSpan span[WM_MAX_FIELDS];
} WmDrawArgs;

typedef struct {
    wm_u64 table, fresh;
    wm_u32 cells, stride;
} WmResetArgs;

/* The inverse of wm_real for a finite number within the field's range. Ties round away from zero. */
WM_SHARED wm_u64 wm_nearest_bits(WmField field, double real) {
    const wm_u32 mantissa = wm_mantissa_bits(field.kind), dropped = 52 - mantissa;
    union {
        double value;
        wm_u64 bits;
    } scaled = {(real < 0 ? -real : real) * wm_double_from_bits(wm_infinity(field) >> (mantissa + 1) << 52)};
    return (real < 0 ? wm_sign_bit(field) : 0) | (scaled.bits + (1ull << dropped >> 1)) >> dropped;
}

/* The value that lies share / 2^64 of the way along. */
WM_SHARED wm_u64 wm_span_bits(WmSpan span, wm_u64 share) {
    if (span.over_reals) {
        const double low = wm_real(span.field, span.low), high = wm_real(span.field, span.high),
                     part = (double)share / 18446744073709551616.0, real = low * (1 - part) + high * part;
        return real <= low ? span.low : real >= high ? span.high : wm_nearest_bits(span.field, real);
    }
    const wm_u64 first = wm_ordinal(span.field, span.low), last = wm_ordinal(span.field, span.high) - first;
    return wm_from_ordinal(span.field, first + (~last ? wm_high_product(share, last + 1) : share));
}

WM_SHARED wm_u64 wm_draw_share(const WmDrawArgs *args, wm_u32 index, wm_u32 span) {
    const wm_u64 step = ~0ull / ((wm_u64)args->threads * WM_MEMORY_COPIES);
    if (args->arrangement >= WM_ASCENDING)
        return args->arrangement == WM_ASCENDING ? index * step : ~(index * step);
    const int mirrors = args->arrangement == WM_CANCELLING && index / args->threads % 2;
    const wm_u64 share =
        wm_scramble(args->seed + (wm_u64)(mirrors ? index - args->threads : index) * WM_MAX_FIELDS + span);
    return mirrors ? ~share : share;
}

/* Writes the spans of value number `index`. */
WM_SHARED void wm_draw_value(const WmDrawArgs *args, wm_u32 index, wm_u8 *value) {
    for (wm_u32 i = 0; i < args->spans; i++) {
        const WmSpan span = args->span[i];
        wm_u64 bits = wm_span_bits(span, wm_draw_share(args, index, i));
        for (wm_u32 byte = 0; byte < span.field.size; byte++, bits >>= 8)
            value[span.field.offset + byte] = (wm_u8)bits;
    }
}

#endif
