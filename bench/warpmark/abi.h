/* What the harness (C) and the generic kernels (CUDA) must agree on: type descriptors, and the rule by which
 * two values are the same. Each kind adds an abi.h of its own. Both compilers read this file, so it includes nothing. */
#ifndef WARPMARK_ABI_H
#define WARPMARK_ABI_H

#ifdef __CUDACC__
#define WM_INLINE __device__ __forceinline__
#define WM_SHARED static WM_INLINE
#else
#define WM_SHARED static inline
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

/* An array of unsigned limbs is one wide field. Bytes outside the fields are padding. */
typedef struct {
    wm_u16 size, align, fields;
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
