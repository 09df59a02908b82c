/* What the harness (C) and the generic kernels (CUDA) must agree on: type descriptors, and the rule by which
 * two values are the same. Each kind adds an abi.h of its own. Both compilers read this file, so it includes
 * nothing. */
#ifndef WARPMARK_ABI_H
#define WARPMARK_ABI_H

#ifdef __CUDACC__
#define WM_INLINE __device__ __forceinline__
#define WM_SHARED static WM_INLINE
#define WM_RARE static __device__ __noinline__
#else
#define WM_SHARED static inline
#define WM_RARE static inline
#endif

typedef unsigned char wm_u8;
typedef unsigned short wm_u16;
typedef unsigned int wm_u32;
typedef unsigned long long wm_u64;

enum {
    WM_WARP = 32,
    WM_MAX_OPERANDS = 4,
    WM_MAX_FIELDS = 32,
    WM_MAX_BYTES = 256,
    WM_TIMED_ROWS = 1024, /* distinct operand sets that a timed loop starts from */
    WM_BLOCK = 256        /* threads a block, in every kernel but the loop of a pure function */
};

/* Operands and results travel in slots of whole 64-bit words; a row is one slot for each operand. */
#define WM_SLOT(size) (((size) + 7) / 8 * 8)

typedef enum { WM_UNSIGNED, WM_SIGNED, WM_BOOL, WM_HALF, WM_BFLOAT16, WM_FLOAT, WM_DOUBLE } WmKind;

typedef struct {
    wm_u16 kind, offset, size;
} WmField;

/* Bytes outside the fields are padding. Several unsigned numbers of one size, `limb` bytes each, are one field:
 * a wide number. The harness parts them again where a range bounds each. */
typedef struct {
    wm_u16 size, align;
    wm_u8 fields, limb;
    WmField field[WM_MAX_FIELDS];
} WmType;

/* A memory operation reads as (old, value) -> new. */
typedef struct {
    wm_u16 operands, takes_pointer, returns_old;
    WmType result, operand[WM_MAX_OPERANDS];
} WmSignature;

/* A parameter's value. Its sign is 0 if it is no integer. */
typedef struct {
    wm_u64 magnitude;
    int sign;
} WmInteger;

/* Input `index` of a whole domain is a mixed-radix number, whose digit k is an offset from ordinal low[k]. */
typedef struct {
    wm_u64 low[WM_MAX_OPERANDS], last_digit[WM_MAX_OPERANDS];
    wm_u64 inputs,
        stride; /* place p of a sweep is input p * stride % inputs, so any start of it is spread evenly */
} WmSweepRanges;

/* A result passes if it is within any one of these; all zero means bit for bit. */
typedef struct {
    double ulps, absolute, relative;
} WmTolerance;

/* A warp's reading of its SM's cycle counter, before and after a timed loop. */
typedef struct {
    wm_u64 start, end, sm;
} WmStamp;

WM_SHARED int wm_is_floating(wm_u32 kind) { return kind >= WM_HALF; }

WM_SHARED wm_u32 wm_mantissa_bits(wm_u32 kind) {
    return kind == WM_HALF ? 10 : kind == WM_BFLOAT16 ? 7 : kind == WM_FLOAT ? 23 : 52;
}

/* The functions below take fields of at most 8 bytes. */
WM_SHARED wm_u64 wm_sign_bit(WmField field) { return 1ull << ((8u * field.size - 1) & 63); }

WM_SHARED wm_u64 wm_infinity(WmField field) {
    return wm_sign_bit(field) - (1ull << wm_mantissa_bits(field.kind));
}

WM_SHARED wm_u64 wm_magnitude(WmField field, wm_u64 bits) { return bits & (wm_sign_bit(field) - 1); }

WM_SHARED int wm_is_nan(WmField field, wm_u64 bits) {
    return wm_is_floating(field.kind) && wm_magnitude(field, bits) > wm_infinity(field);
}

/* A value's rank among all values of its type, so that ranges and neighbours are integer arithmetic. */
WM_SHARED wm_u64 wm_ordinal(WmField field, wm_u64 bits) {
    wm_u64 sign = wm_sign_bit(field);
    if (wm_is_floating(field.kind) && (bits & sign))
        return ~bits & (sign - 1);
    return field.kind == WM_UNSIGNED || field.kind == WM_BOOL ? bits : bits ^ sign;
}

WM_SHARED wm_u64 wm_from_ordinal(WmField field, wm_u64 ordinal) {
    wm_u64 sign = wm_sign_bit(field);
    if (wm_is_floating(field.kind) && !(ordinal & sign))
        return sign | (~ordinal & (sign - 1));
    return field.kind == WM_UNSIGNED || field.kind == WM_BOOL ? ordinal : ordinal ^ sign;
}

WM_SHARED double wm_double_from_bits(wm_u64 bits) {
    union {
        wm_u64 bits;
        double value;
    } pun = {bits};
    return pun.value;
}

WM_SHARED double wm_unlimited(void) { return wm_double_from_bits(0x7ffull << 52); }

/* Decoded by hand, so that fast-math flags, which flush subnormals, cannot change a verdict. */
WM_SHARED double wm_real(WmField field, wm_u64 bits) {
    if (field.kind == WM_DOUBLE)
        return wm_double_from_bits(bits);
    wm_u32 mantissa = wm_mantissa_bits(field.kind);
    wm_u64 magnitude = wm_magnitude(field, bits), bias = wm_infinity(field) >> (mantissa + 1);
    wm_u64 widened = magnitude << (52 - mantissa);
    double value = magnitude >= wm_infinity(field)
                       ? wm_double_from_bits(widened | 0x7ffull << 52)
                       : wm_double_from_bits(widened) * wm_double_from_bits((2046 - bias) << 52);
    return bits & wm_sign_bit(field) ? -value : value;
}

/* Steps between two values; the two zeros are one step from the same neighbours. */
WM_SHARED double wm_ulps_apart(WmField field, wm_u64 a, wm_u64 b) {
    if (wm_is_nan(field, a) || wm_is_nan(field, b))
        return wm_is_nan(field, a) && wm_is_nan(field, b) ? 0 : wm_unlimited();
    wm_u64 x = wm_ordinal(field, a), y = wm_ordinal(field, b);
    wm_u64 zeros = wm_is_floating(field.kind) && ((a ^ b) & wm_sign_bit(field));
    return (double)((x > y ? x - y : y - x) - zeros);
}

/* Bits are compared, so the sign of zero counts; any NaN equals any NaN. */
WM_SHARED int wm_agrees(WmField field, wm_u64 got, wm_u64 want, WmTolerance tolerance) {
    if (got == want || (wm_is_nan(field, got) && wm_is_nan(field, want)))
        return 1;
    if (tolerance.ulps > 0 && wm_ulps_apart(field, got, want) <= tolerance.ulps)
        return 1;
    if (!wm_is_floating(field.kind))
        return wm_ulps_apart(field, got, want) <= tolerance.absolute;
    if (!(tolerance.absolute > 0 || tolerance.relative > 0) || wm_magnitude(field, want) >= wm_infinity(field))
        return 0;
    double error = wm_real(field, got) - wm_real(field, want), size = wm_real(field, wm_magnitude(field, want));
    error = error < 0 ? -error : error;
    return error <= tolerance.absolute || error <= tolerance.relative * size;
}

/* In a result that has a float, ULP are the floats' alone. */
WM_SHARED WmTolerance wm_field_tolerance(WmField field, int beside_floats, WmTolerance tolerance) {
    if (beside_floats && !wm_is_floating(field.kind))
        tolerance.ulps = 0;
    return tolerance;
}

/* A number of any type, which is held against one of another type. An integer has its sign extended. */
typedef struct {
    WmField field;
    wm_u64 low, high;
} WmNumber;

WM_SHARED WmNumber wm_number(WmField field, wm_u64 low, wm_u64 high) {
    WmNumber number = {field, low, high};
    if (field.size > 8)
        return number;
    wm_u64 sign = wm_sign_bit(field), negative = field.kind == WM_SIGNED && low & sign;
    number.low = negative ? low | (0 - sign) : low & (2 * sign - 1);
    number.high = 0 - negative;
    return number;
}

/* As C's == has it, so -1 equals an unsigned of all ones. */
WM_SHARED int wm_integers_agree(WmNumber a, WmNumber b, WmTolerance tolerance) {
    WmField common = a.field.size > b.field.size || (a.field.size == b.field.size && a.field.kind != WM_SIGNED)
                         ? a.field
                         : b.field;
    if (common.size > 8)
        return a.low == b.low && a.high == b.high;
    if (common.size < 4) {
        common.kind = WM_SIGNED;
        common.size = 4;
    }
    wm_u64 mask = 2 * wm_sign_bit(common) - 1;
    return wm_agrees(common, a.low & mask, b.low & mask, tolerance);
}

/* An integer's nearest double but for a rounding or two. `exact` says whether `real` is that very integer. */
WM_SHARED double wm_integer_beside(WmNumber integer, double real, int *exact) {
    const double word = 18446744073709551616.0, size = real < 0 ? -real : real;
    const int negative = integer.field.kind == WM_SIGNED && integer.high >> 63;
    const wm_u64 low = negative ? 0 - integer.low : integer.low,
                 high = negative ? ~integer.high + (low == 0) : integer.high;
    const wm_u64 top = size < word * word ? (wm_u64)(size / word) : 0;
    const double rest = size - (double)top * word, near = (double)high * word + (double)low;
    *exact = rest < word && top == high && (wm_u64)rest == low && (double)low == rest && (real < 0) == negative;
    return negative ? -near : near;
}

/* Exactly, whatever the two types. Steps are those of the coarser float, and an integer's zero has no sign. */
WM_SHARED int wm_numbers_agree(WmNumber got, WmNumber want, WmTolerance tolerance) {
    const int got_is_real = wm_is_floating(got.field.kind), want_is_real = wm_is_floating(want.field.kind);
    if (!got_is_real && !want_is_real)
        return wm_integers_agree(got, want, tolerance);
    const int got_is_coarse =
        got_is_real && (!want_is_real || wm_mantissa_bits(got.field.kind) < wm_mantissa_bits(want.field.kind));
    const WmNumber coarse = got_is_coarse ? got : want, fine = got_is_coarse ? want : got;
    const double x = wm_real(coarse.field, coarse.low);
    int exact = 0;
    const double y =
        got_is_real && want_is_real ? wm_real(fine.field, fine.low) : wm_integer_beside(fine, x, &exact);
    if (got_is_real && want_is_real)
        exact = x != x ? y != y
                       : x == y &&
                             !(coarse.low & wm_sign_bit(coarse.field)) == !(fine.low & wm_sign_bit(fine.field));
    if (exact || x != x || y != y)
        return exact;
    const double error = x < y ? y - x : x - y, size = got_is_coarse ? y : x;
    if ((tolerance.absolute > 0 && error <= tolerance.absolute) ||
        (tolerance.relative > 0 && error < wm_unlimited() &&
         error <= tolerance.relative * (size < 0 ? -size : size)))
        return 1;
    const wm_u64 ordinal = wm_ordinal(coarse.field, coarse.low),
                 top = wm_ordinal(coarse.field, wm_infinity(coarse.field));
    const wm_u64 room = x < y ? top - ordinal : ordinal - (2 * wm_sign_bit(coarse.field) - 1 - top);
    const wm_u64 steps = tolerance.ulps < (double)room ? (wm_u64)tolerance.ulps : room;
    const double reach =
        wm_real(coarse.field, wm_from_ordinal(coarse.field, x < y ? ordinal + steps : ordinal - steps));
    return tolerance.ulps > 0 && (x < y ? y <= reach : y >= reach);
}

WM_SHARED wm_u32 wm_bit_length(wm_u64 x) {
#ifdef __CUDACC__
    return 64 - __clzll((long long)x);
#else
    return x ? 64 - (wm_u32)__builtin_clzll(x) : 0;
#endif
}

/* Roughly the bits it takes to write a value down: the input shown for a mismatch is the least complex. */
WM_SHARED wm_u32 wm_complexity(WmField field, wm_u64 bits) {
    wm_u32 negative = field.kind != WM_UNSIGNED && (bits & wm_sign_bit(field));
    if (!wm_is_floating(field.kind))
        return 2 * wm_bit_length(negative ? wm_magnitude(field, ~bits) + 1 : bits) + negative;
    wm_u32 mantissa = wm_mantissa_bits(field.kind);
    wm_u64 magnitude = wm_magnitude(field, bits), fraction = magnitude & ((1ull << mantissa) - 1);
    if (magnitude >= wm_infinity(field))
        return (fraction ? 402 : 400) + negative;
    if (magnitude == 0)
        return 9 * negative;
    long long exponent = (long long)(magnitude >> mantissa) - (long long)(wm_infinity(field) >> (mantissa + 1));
    wm_u32 digits = fraction ? mantissa + 1 - wm_bit_length(fraction & (0 - fraction)) : 0;
    return 2 * (digits + (wm_u32)(exponent < 0 ? -exponent : exponent)) + negative;
}

WM_SHARED wm_u32 wm_sweep_index(const WmSweepRanges *sweep, wm_u64 place) {
    return (wm_u32)(place * sweep->stride % sweep->inputs);
}

/* The index that lies further on by the place whose index is `step`. */
WM_SHARED wm_u32 wm_sweep_on(const WmSweepRanges *sweep, wm_u32 index, wm_u32 step) {
    wm_u32 left = (wm_u32)sweep->inputs - step;
    return index >= left ? index - left : index + step;
}

/* Takes digit `operand` off a sweep's index. */
WM_SHARED wm_u64 wm_sweep_operand(const WmSweepRanges *sweep, wm_u32 operand, WmField field, wm_u32 *index) {
    wm_u32 digit = *index, radix = (wm_u32)sweep->last_digit[operand] + 1; /* 0 stands for 2^32 */
    *index = radix && digit >= radix ? digit / radix : 0;
    digit -= *index * radix;
    return wm_from_ordinal(field, sweep->low[operand] + digit);
}

/* Three rounds of multiply and fold, by the odd constant nearest 2^64 over the golden ratio. */
WM_SHARED wm_u64 wm_scramble(wm_u64 x) {
    for (int round = 0; round < 3; round++) {
        x = (x + 1) * 0x9e3779b97f4a7c15ull;
        x ^= x >> 32;
    }
    return x;
}

#endif
