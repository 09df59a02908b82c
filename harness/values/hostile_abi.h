/* Makes rows of operands that are likely to show a fault. The CPU and the GPU run this same code: a row depends
 * only on the plan, the seed and its number. It knows no types but those that the plan lists, so the GPU's
 * generator serves all benchmarks. */
#ifndef WARPMARK_HOSTILE_ABI_H
#define WARPMARK_HOSTILE_ABI_H

#include <warpmark/abi.h>

/* The sorts of field that are met. A generator compiles faster for each that it goes without. */
enum { WM_HOSTILE_INTEGERS = 1, WM_HOSTILE_REALS = 2, WM_HOSTILE_WIDE = 4 };
#ifndef WM_HOSTILE_SORTS
#define WM_HOSTILE_SORTS (WM_HOSTILE_INTEGERS | WM_HOSTILE_REALS | WM_HOSTILE_WIDE)
#endif

enum { WM_MAX_WORDS = WM_MAX_BYTES / 8, WM_CONSTANT_CASES = 15 };

/* A field of over 8 bytes is wide. It starts a word, and its part of the pool begins with its least value and
 * its span. */
typedef struct {
    wm_u64 low, span;       /* its ordinals are low to low + span */
    wm_u32 pool, constants; /* where its constants are, and how many */
    WmField field;          /* its offset counts from the start of the row */
    wm_u16 length;          /* the bits of its largest magnitude */
    wm_u16 twin;            /* the same field of the next operand of the same type, or itself */
} WmHostileField;

/* The pool of 64-bit words follows it. */
typedef struct {
    wm_u32 fields, row_words;
    WmHostileField field[WM_MAX_OPERANDS * WM_MAX_FIELDS];
} WmHostilePlan;

typedef enum {
    WM_UNIFORM_BITS,
    WM_RANDOM_LENGTH,
    WM_SMALL,
    WM_RUNS,
    WM_PIECES,
    WM_NEAR_LOW,
    WM_NEAR_HIGH,
    WM_EITHER_END,
    WM_HIGHEST,
    WM_CONSTANT,
    WM_MULTIPLE,
    WM_CONSTANT_IN_PART,
    WM_STYLES
} WmStyle;

/* A warp's rows share their choices, so that its lanes take the same branches; each has values of its own. */
typedef struct {
    wm_u64 choices, values;
} WmDice;

WM_SHARED wm_u64 wm_roll(wm_u64 *state) {
    wm_u64 x = *state += 0x9e3779b97f4a7c15ull;
    x = (x ^ x >> 32) * 0xd6e8feb86659fd93ull;
    return x ^ x >> 32;
}

WM_SHARED wm_u32 wm_below(wm_u64 *state, wm_u32 count) {
    return (wm_u32)((wm_roll(state) >> 32) * count >> 32);
}

WM_SHARED WmDice wm_dice(wm_u64 seed, wm_u64 row) {
    WmDice dice = {wm_scramble(seed ^ row / WM_WARP << 8), wm_scramble(~seed ^ row << 8)};
    return dice;
}

WM_SHARED wm_u64 wm_high_product(wm_u64 a, wm_u64 b) {
#ifdef __CUDACC__
    return __umul64hi(a, b);
#else
    return (wm_u64)((unsigned __int128)a * b >> 64);
#endif
}

WM_SHARED wm_u64 wm_ones(wm_u32 bits) { return bits >= 64 ? ~0ull : (1ull << bits) - 1; }

/* Each length from 0 to `most` bits is as likely as any other. */
WM_SHARED wm_u64 wm_any_length(wm_u64 *state, wm_u32 most) {
    wm_u64 mask = wm_ones(wm_below(state, most + 1));
    return (wm_roll(state) | ~(mask >> 1)) & mask;
}

/* 0 for half the rolls, and otherwise 1 or 2 either way. */
WM_SHARED wm_u64 wm_nudge(wm_u64 *state) { return (0x0413132222ull >> 4 * wm_below(state, 10) & 7) - 2; }

WM_SHARED wm_u64 wm_runs(wm_u64 *state, wm_u32 bits) {
    wm_u64 random = wm_roll(state), runs = 0 - (random & 1);
    for (wm_u32 flips = 1 + (random >> 1 & 3); flips > 0; flips--)
        runs ^= wm_ones(((wm_u32)(random >> 13 * flips) & 0xfff) * (bits + 1) >> 12);
    return runs;
}

/* Each piece of `width` bits is at or beside a carry, or random. */
WM_SHARED wm_u64 wm_pieces(wm_u64 *state, wm_u32 width) {
    wm_u64 random = wm_roll(state), picks = wm_roll(state), mask = wm_ones(width), word = 0;
    for (wm_u32 at = 0; at < 64; at += width, picks >>= 8) {
        wm_u32 pick = (wm_u32)(picks & 0xff) * 12 >> 8;
        wm_u64 piece = pick < 3    ? 0
                       : pick < 6  ? mask
                       : pick == 6 ? 1
                       : pick == 7 ? mask - 1
                       : pick == 8 ? mask / 2 + 1
                       : pick == 9 ? mask / 2
                                   : random >> at & mask;
        word |= piece << at;
    }
    return word;
}

WM_SHARED wm_u32 wm_piece_width(wm_u64 *state) { return 8u << (0x3322210 >> 4 * wm_below(state, 7) & 3); }

WM_SHARED int wm_sort_of(WmField field) {
    return field.size > 8               ? WM_HOSTILE_WIDE
           : wm_is_floating(field.kind) ? WM_HOSTILE_REALS
                                        : WM_HOSTILE_INTEGERS;
}
WM_SHARED int wm_is_sort(WmField field, int sort) {
    return WM_HOSTILE_SORTS == sort || (WM_HOSTILE_SORTS & sort & wm_sort_of(field));
}
WM_SHARED int wm_is_real(WmField field) { return wm_is_sort(field, WM_HOSTILE_REALS); }
WM_SHARED int wm_is_wide(const WmHostileField *own) { return wm_is_sort(own->field, WM_HOSTILE_WIDE); }
WM_SHARED wm_u32 wm_words(const WmHostileField *own) { return (own->field.size + 7u) / 8; }
WM_SHARED const wm_u64 *wm_pool(const WmHostilePlan *plan, const WmHostileField *own) {
    return (const wm_u64 *)(plan + 1) + own->pool;
}

WM_SHARED const wm_u64 *wm_constant(const WmHostilePlan *plan, const WmHostileField *own, wm_u32 index) {
    return wm_pool(plan, own) + (wm_is_wide(own) ? (2 + index) * wm_words(own) : index);
}

/* Rounds towards zero. Every use is followed by a nudge. */
WM_SHARED wm_u64 wm_truncated(WmField field, double real) {
    union {
        double value;
        wm_u64 bits;
    } pun = {real};
    if (field.kind == WM_DOUBLE)
        return pun.bits;
    wm_u32 mantissa = wm_mantissa_bits(field.kind);
    wm_u64 sign = pun.bits >> 63 ? wm_sign_bit(field) : 0, bias = wm_infinity(field) >> (mantissa + 1);
    pun.value = (real < 0 ? -real : real) * wm_double_from_bits(bias << 52);
    wm_u64 magnitude = (pun.bits & ~0ull >> 1) >> (52 - mantissa);
    return sign | (magnitude < wm_infinity(field) ? magnitude : wm_infinity(field));
}

WM_SHARED wm_u64 wm_stepped(WmField field, wm_u64 bits, wm_u64 steps) {
    return wm_is_real(field) ? wm_from_ordinal(field, wm_ordinal(field, bits) + steps) : bits + steps;
}

WM_SHARED wm_u64 wm_negated(WmField field, wm_u64 bits) {
    return wm_is_real(field) ? bits ^ wm_sign_bit(field) : 0 - bits;
}

/* A constant, its negative, its double, its triple and its half, each with both its neighbours. */
WM_SHARED wm_u64 wm_constant_case(WmField field, wm_u64 constant, wm_u32 index) {
    wm_u32 kind = index / 3;
    if (kind == 1)
        constant = wm_negated(field, constant);
    else if (kind > 1 && wm_is_real(field))
        constant = wm_truncated(field, wm_real(field, constant) * (kind == 4 ? 0.5 : kind));
    else if (kind > 1)
        constant = kind == 4 ? constant / 2 : constant * kind;
    return wm_stepped(field, constant, index % 3 - 1ull);
}

/* Leaves bits that are in range alone, and keeps the low bits of any others. */
WM_SHARED wm_u64 wm_into_range(const WmHostileField *own, wm_u64 bits) {
    wm_u64 ordinal = wm_ordinal(own->field, bits & wm_ones(8u * own->field.size));
    if (ordinal - own->low > own->span) {
        wm_u64 offset = ordinal & wm_ones(wm_bit_length(own->span));
        ordinal = own->low + (offset > own->span ? offset - own->span - 1 : offset);
    }
    return wm_from_ordinal(own->field, ordinal);
}

WM_SHARED wm_u64 wm_either_sign(const WmHostileField *own, wm_u64 *state, wm_u64 bits) {
    return own->field.kind != WM_UNSIGNED && wm_roll(state) >> 63 ? wm_negated(own->field, bits) : bits;
}

/* One of the largest multiples in range, or one of any length; or halfway to the next. */
WM_SHARED wm_u64 wm_integer_multiple(const WmHostileField *own, WmDice *dice, wm_u64 constant) {
    wm_u32 way = wm_below(&dice->choices, 4), used = wm_bit_length(constant);
    wm_u64 times =
        way == 0 && constant
            ? wm_from_ordinal(own->field, own->low + own->span) / constant - wm_any_length(&dice->values, 12)
            : wm_any_length(&dice->values, own->length >= used ? own->length - used + 1 : 1);
    return times * constant + (way == 1 ? constant / 2 : 0);
}

WM_SHARED wm_u64 wm_hostile_integer(const WmHostileField *own, WmStyle style, WmDice *dice, wm_u64 constant) {
    wm_u64 *state = &dice->values;
    switch (style) {
    case WM_RANDOM_LENGTH: return wm_either_sign(own, state, wm_any_length(state, own->length));
    case WM_SMALL: return wm_either_sign(own, state, wm_any_length(state, 7));
    case WM_RUNS: return wm_runs(state, 8u * own->field.size);
    case WM_PIECES: return wm_pieces(state, wm_piece_width(&dice->choices));
    case WM_MULTIPLE:
        return wm_either_sign(own, state, wm_integer_multiple(own, dice, constant) + wm_nudge(state));
    default: {
        /* Code compares a constant with a few of an operand's bits, too. */
        wm_u32 used = wm_bit_length(constant), shift = wm_below(state, 8u * own->field.size);
        wm_u64 rest = wm_below(&dice->choices, 2) ? wm_roll(state) : 0;
        if (wm_below(&dice->choices, 2)) {
            shift &= ~7u;
            used = (used + 7) & ~7u;
        }
        return (constant + wm_nudge(state)) << shift | (rest & ~(wm_ones(used) << shift));
    }
    }
}

WM_SHARED double wm_range_end(const WmHostileField *own, wm_u64 ordinal, double unbounded) {
    wm_u64 bits = wm_from_ordinal(own->field, ordinal);
    return wm_magnitude(own->field, bits) < wm_infinity(own->field) ? wm_real(own->field, bits) : unbounded;
}

WM_SHARED wm_u64 wm_hostile_real(const WmHostileField *own, WmStyle style, WmDice *dice, wm_u64 constant) {
    wm_u64 *state = &dice->values;
    const WmField field = own->field;
    const wm_u32 mantissa = wm_mantissa_bits(field.kind);
    const wm_u64 bias = wm_infinity(field) >> (mantissa + 1);
    wm_u64 bits = 0;
    switch (style) {
    case WM_RANDOM_LENGTH: /* at or beside a whole number or a tie */
        bits = wm_truncated(field, 0.5 * (double)wm_any_length(state, mantissa + 2));
        break;
    case WM_SMALL: { /* a few digits, near 1 */
        wm_u32 digits = wm_below(state, 7);
        bits = (bias + wm_below(state, 12) - 5) << mantissa | (wm_roll(state) & wm_ones(digits))
                                                                  << (mantissa - digits);
        break;
    }
    case WM_RUNS: /* a hostile fraction, at any size or where whole numbers and fractions meet */
        bits = wm_below(&dice->choices, 2) ? wm_runs(state, 8u * field.size) & (wm_sign_bit(field) - 1)
                                           : ((bias + wm_below(state, mantissa + 8) - 4) << mantissa |
                                              (wm_runs(state, mantissa) & wm_ones(mantissa)));
        break;
    case WM_PIECES: { /* evenly by value */
        double share = (double)(wm_roll(state) >> 11) / (double)(1ull << 53);
        return wm_truncated(field, wm_range_end(own, own->low, -4) * (1 - share) +
                                       wm_range_end(own, own->low + own->span, 4) * share);
    }
    case WM_MULTIPLE: {
        double times = 0.5 * (double)wm_any_length(state, 13), real = wm_real(field, constant);
        bits = wm_truncated(field, wm_below(&dice->choices, 2) || real == 0 ? times * real : times / real);
        break;
    }
    default: /* where the kinds of float meet */
        bits = wm_below(state, 4);
        bits = (bits < 2 ? bits : bits == 2 ? bias : 2 * bias + 1) << mantissa;
    }
    return wm_stepped(field, wm_either_sign(own, state, bits), wm_nudge(state));
}

WM_SHARED wm_u64 wm_hostile_narrow(const WmHostilePlan *plan, const WmHostileField *own, WmStyle style,
                                   WmDice *dice) {
    wm_u64 *state = &dice->values, offset = 0, constant = 10;
    if (style >= WM_CONSTANT && own->constants)
        constant = *wm_constant(plan, own, wm_below(state, own->constants));
    else if (style >= WM_CONSTANT)
        style = style == WM_CONSTANT     ? WM_RANDOM_LENGTH
                : style == WM_MULTIPLE   ? WM_RUNS
                : wm_is_real(own->field) ? style
                                         : WM_PIECES;
    switch (style) {
    case WM_UNIFORM_BITS:
        offset = ~own->span ? wm_high_product(wm_roll(state), own->span + 1) : wm_roll(state);
        break;
    case WM_NEAR_LOW: offset = wm_any_length(state, wm_bit_length(own->span >> 1)); break;
    case WM_NEAR_HIGH: offset = own->span - wm_any_length(state, wm_bit_length(own->span >> 1)); break;
    case WM_EITHER_END: offset = wm_roll(state) >> 63 ? own->span : 0; break;
    case WM_HIGHEST: offset = own->span - (own->span && wm_below(state, 4) == 0); break;
    case WM_CONSTANT:
        return wm_constant_case(own->field, constant,
                                wm_below(state, wm_below(&dice->choices, 2) ? 3 : WM_CONSTANT_CASES));
    default:
        return wm_is_real(own->field) ? wm_hostile_real(own, style, dice, constant)
                                      : wm_hostile_integer(own, style, dice, constant);
    }
    return wm_from_ordinal(own->field, own->low + offset);
}

/* Wide numbers: `count` words, from the least. sum += addend ^ flip, and `carry`. */
WM_SHARED wm_u32 wm_wide_add(wm_u64 *sum, const wm_u64 *addend, wm_u64 flip, wm_u32 carry, wm_u32 count) {
    for (wm_u32 i = 0; i < count; i++) {
        wm_u64 term = addend[i] ^ flip, total = sum[i] + term + carry;
        carry = carry ? total <= term : total < term;
        sum[i] = total;
    }
    return carry;
}

/* number = (number ^ flip) * times + step, where the step may be negative. */
WM_SHARED void wm_wide_scale(wm_u64 *number, wm_u64 flip, wm_u64 times, wm_u64 step, wm_u32 count) {
    const wm_u64 sign = 0 - (step >> 63);
    wm_u64 high = 0, carry = 0;
    for (wm_u32 i = 0; i < count; i++, step = sign) {
        wm_u64 word = number[i] ^ flip, product = word * times + high, total = product + step + carry;
        high = wm_high_product(word, times) + (product < high);
        carry = carry ? total <= step : total < step;
        number[i] = total;
    }
}

WM_SHARED void wm_wide_keep(wm_u64 *number, wm_u32 bits, wm_u32 count) {
    for (wm_u32 i = 0; i < count; i++)
        number[i] &= bits > 64 * i ? wm_ones(bits - 64 * i) : 0;
}

WM_SHARED int wm_wide_above(const wm_u64 *a, const wm_u64 *b, wm_u32 count) {
    int above = 0;
    for (wm_u32 i = 0; i < count; i++)
        above = a[i] == b[i] ? above : a[i] > b[i];
    return above;
}

/* As wm_into_range. Modulo the field's size, a signed number less the lowest is its offset too. */
WM_SHARED void wm_wide_store(const WmHostilePlan *plan, const WmHostileField *own, wm_u64 *number,
                             wm_u64 *row) {
    const wm_u32 count = wm_words(own), bits = 8u * own->field.size;
    const wm_u64 *low = wm_pool(plan, own), *span = low + count;
    if (own->span) {
        wm_wide_add(number, low, ~0ull, 1, count);
        wm_wide_keep(number, bits, count);
        if (wm_wide_above(number, span, count))
            wm_wide_keep(number, own->length, count);
        if (wm_wide_above(number, span, count))
            wm_wide_add(number, span, ~0ull, 0, count);
        wm_wide_add(number, low, 0, 0, count);
    }
    wm_wide_keep(number, bits, count);
    for (wm_u32 i = 0; i < count; i++)
        row[own->field.offset / 8 + i] = number[i];
}

WM_SHARED void wm_wide_constant_case(wm_u64 *number, const wm_u64 *constant, wm_u32 index, wm_u32 count) {
    const wm_u32 kind = index / 3;
    for (wm_u32 i = 0; i < count; i++)
        number[i] = kind == 4 ? constant[i] >> 1 | (i + 1 < count ? constant[i + 1] << 63 : 0) : constant[i];
    wm_wide_scale(number, kind == 1 ? ~0ull : 0, kind == 2 || kind == 3 ? kind : 1,
                  index % 3 - 1ull + (kind == 1), count);
}

WM_RARE void wm_hostile_wide(const WmHostilePlan *plan, const WmHostileField *own, WmStyle style, WmDice dice,
                             wm_u64 *row) {
    const wm_u32 count = wm_words(own), bits = 8u * own->field.size, width = wm_piece_width(&dice.choices);
    const wm_u64 *low = wm_pool(plan, own), *span = low + count;
    wm_u64 number[WM_MAX_WORDS], *state = &dice.values;
    style = style >= WM_CONSTANT && !own->constants ? WM_PIECES : style;
    for (wm_u32 i = 0; i < count; i++)
        number[i] = style == WM_PIECES || style == WM_CONSTANT_IN_PART ? wm_pieces(state, width)
                    : style == WM_RUNS                                 ? 0
                                                                       : wm_roll(state);
    const wm_u64 *constant = wm_constant(plan, own, wm_below(state, own->constants));
    if (style == WM_RUNS) {
        for (wm_u32 flips = 1 + wm_below(state, 4); flips > 0; flips--)
            for (wm_u32 i = 0, below = wm_below(state, 4) ? wm_below(state, bits) : bits;
                 i < count && 64 * i < below; i++)
                number[i] ^= wm_ones(below - 64 * i);
    } else if (style == WM_CONSTANT || style == WM_MULTIPLE) {
        wm_wide_constant_case(number, constant, style == WM_CONSTANT ? wm_below(state, WM_CONSTANT_CASES) : 1,
                              count);
        if (style == WM_MULTIPLE)
            wm_wide_scale(number, 0, wm_any_length(state, 64), wm_nudge(state), count);
    } else if (style == WM_CONSTANT_IN_PART) { /* its top words, so that a comparison is decided further down */
        for (wm_u32 i = wm_below(state, 2 * count); i < 2 * count; i++)
            number[i / 2] ^= (number[i / 2] ^ constant[i / 2]) & 0xffffffffull << i % 2 * 32;
    } else if (style != WM_UNIFORM_BITS && style != WM_PIECES) {
        int is_high =
            style == WM_NEAR_HIGH || style == WM_HIGHEST || (style == WM_EITHER_END && wm_below(state, 2));
        wm_wide_keep(number,
                     style == WM_SMALL        ? wm_below(state, 8)
                     : style >= WM_EITHER_END ? wm_below(state, 4) == 0
                                              : wm_below(state, own->length + 1u),
                     count);
        if (is_high || (style <= WM_SMALL && own->field.kind == WM_SIGNED && wm_below(state, 2)))
            wm_wide_scale(number, ~0ull, 1, 1, count);
        if (is_high)
            wm_wide_add(number, span, 0, 0, count);
        if (style >= WM_NEAR_LOW)
            wm_wide_add(number, low, 0, 0, count);
    }
    wm_wide_store(plan, own, number, row);
}

WM_SHARED wm_u64 wm_field_in(const WmHostileField *own, const wm_u64 *row) {
    return row[own->field.offset / 8] >> 8 * (own->field.offset % 8) & wm_ones(8u * own->field.size);
}

/* Fields are stored in their order, so the first in a word need not read it. */
WM_SHARED void wm_narrow_store(const WmHostileField *own, wm_u64 bits, wm_u64 *row) {
    wm_u64 *word = row + own->field.offset / 8, mask = wm_ones(8u * own->field.size),
           shift = 8 * (own->field.offset % 8);
    *word = (shift ? *word & ~(mask << shift) : 0) | (wm_into_range(own, bits) & mask) << shift;
}

/* Changes one field of a whole row. */
WM_SHARED void wm_narrow_replace(const WmHostileField *own, wm_u64 bits, wm_u64 *row) {
    wm_u64 *word = row + own->field.offset / 8,
           others = *word & ~(wm_ones(8u * own->field.size) << 8 * (own->field.offset % 8));
    wm_narrow_store(own, bits, row);
    *word |= others;
}

WM_SHARED void wm_hostile_field(const WmHostilePlan *plan, const WmHostileField *own, WmStyle style,
                                WmDice *dice, wm_u64 *row) {
    if (wm_is_wide(own)) {
        WmDice fresh = {wm_roll(&dice->choices), wm_roll(&dice->values)};
        wm_hostile_wide(plan, own, style, fresh, row);
    } else {
        wm_narrow_store(own, wm_hostile_narrow(plan, own, style, dice), row);
    }
}

typedef enum {
    WM_EQUAL,
    WM_NEGATED,
    WM_REST_OF_CONSTANT,
    WM_REST_OF_PATTERN,
    WM_TIMES,
    WM_ONE_BIT_APART,
    WM_RELATIONS
} WmRelation;

WM_RARE void wm_relate_wide(const WmHostilePlan *plan, const WmHostileField *own, const WmHostileField *other,
                            WmRelation relation, wm_u64 step, wm_u64 state, wm_u64 *row) {
    const wm_u32 count = wm_words(own), bit = wm_below(&state, 8u * own->field.size);
    const int negates = relation >= WM_NEGATED && relation <= WM_REST_OF_PATTERN;
    wm_u64 number[WM_MAX_WORDS];
    for (wm_u32 i = 0; i < count; i++)
        number[i] = i < wm_words(other) ? row[other->field.offset / 8 + i] : 0;
    wm_wide_scale(number, negates ? ~0ull : 0, relation == WM_TIMES ? wm_any_length(&state, 64) : 1,
                  step + (wm_u64)negates, count);
    if (relation == WM_REST_OF_CONSTANT && own->constants)
        wm_wide_add(number, wm_constant(plan, own, wm_below(&state, own->constants)), 0, 0, count);
    else if (relation == WM_REST_OF_PATTERN)
        wm_wide_add(number, row + own->field.offset / 8, 0, 0, count);
    else if (relation == WM_ONE_BIT_APART)
        number[bit / 64] ^= 1ull << bit % 64;
    wm_wide_store(plan, own, number, row);
}

/* Makes a field depend on another. What it held serves as a pattern that their sum lands on. */
WM_SHARED void wm_relate(const WmHostilePlan *plan, const WmHostileField *own, const WmHostileField *other,
                         WmRelation relation, wm_u64 step, wm_u64 *state, wm_u64 *row) {
    const WmField field = own->field;
    const int is_real = wm_is_real(field);
    if (wm_is_wide(own) != wm_is_wide(other) ||
        ((is_real || wm_is_real(other->field)) && field.kind != other->field.kind))
        return;
    if (wm_is_wide(own)) {
        wm_relate_wide(plan, own, other, relation, step, wm_roll(state), row);
        return;
    }
    wm_u64 bits = wm_field_in(other, row), sum = wm_field_in(own, row);
    if (other->field.kind == WM_SIGNED && bits & wm_sign_bit(other->field))
        bits |= ~wm_ones(8u * other->field.size);
    if (relation == WM_REST_OF_CONSTANT && own->constants)
        sum = *wm_constant(plan, own, wm_below(state, own->constants));
    if (relation == WM_NEGATED) {
        bits = wm_negated(field, bits);
    } else if (relation == WM_REST_OF_CONSTANT || relation == WM_REST_OF_PATTERN) {
        bits = is_real ? wm_truncated(field, wm_real(field, sum) - wm_real(field, bits)) : sum - bits;
    } else if (relation == WM_TIMES) {
        wm_u32 used = wm_bit_length(bits);
        wm_u64 times = wm_any_length(state, is_real ? 12 : own->length > used ? own->length - used : 1);
        bits = is_real ? wm_truncated(field, 0.5 * (double)times * wm_real(field, bits))
                       : times * bits + (wm_below(state, 4) ? 0 : bits / 2);
    } else if (relation == WM_ONE_BIT_APART) {
        bits ^= 1ull << wm_below(state, 8u * field.size);
    }
    wm_narrow_replace(own, wm_stepped(field, bits, step), row);
}

/* Relates two operands of one type field by field, or any two fields, or leaves the row as it is. */
WM_SHARED void wm_relate_fields(const WmHostilePlan *plan, WmDice *dice, wm_u64 *row) {
    const wm_u32 way = wm_below(&dice->choices, 8), chosen = wm_below(&dice->choices, plan->fields);
    const WmRelation relation = way == 0 ? WM_EQUAL : (WmRelation)wm_below(&dice->choices, WM_RELATIONS);
    if (way >= 3 || plan->fields < 2)
        return;
    const wm_u32 distance = plan->field[chosen].twin - chosen, whole_operands = way == 0 && distance;
    for (wm_u32 f = whole_operands ? 0 : chosen; f < (whole_operands ? plan->fields : chosen + 1); f++) {
        wm_u32 other = whole_operands
                           ? plan->field[f].twin
                           : (chosen + 1 + wm_below(&dice->choices, plan->fields - 1)) % plan->fields;
        if (!whole_operands || other - f == distance)
            wm_relate(plan, &plan->field[f], &plan->field[other], relation,
                      f == chosen ? wm_nudge(&dice->values) : 0, &dice->values, row);
    }
}

/* In half the rows every field has the same style, so that all are extreme at once, or all short. */
WM_SHARED void wm_hostile_row(const WmHostilePlan *plan, wm_u64 seed, wm_u64 number, wm_u64 *row) {
    WmDice dice = wm_dice(seed, number);
    const wm_u32 common = wm_below(&dice.choices, 2 * WM_STYLES);
    for (wm_u32 f = 0; f < plan->fields; f++)
        wm_hostile_field(plan, &plan->field[f],
                         (WmStyle)(common < WM_STYLES ? common : wm_below(&dice.choices, WM_STYLES)), &dice,
                         row);
    wm_relate_fields(plan, &dice, row);
}

/* For a row that WM_CONSTRAIN has changed, and will see again: brings it back into the domain, and relates its
 * fields to what the others have become. */
WM_SHARED void wm_hostile_again(const WmHostilePlan *plan, wm_u64 seed, wm_u64 number, wm_u64 *row) {
    WmDice dice = wm_dice(~seed, number);
    for (wm_u32 f = 0; f < plan->fields; f++)
        wm_relate(plan, &plan->field[f], &plan->field[f], WM_EQUAL, 0, &dice.values, row);
    wm_relate_fields(plan, &dice, row);
}

#endif
