/* What the harness (C) and the generic kernels (CUDA) must agree on: type descriptors, kernel arguments, and
 * the rule by which two values are the same. Both compilers read this file, so it includes nothing. */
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
    WM_PAGE = 4096, /* a roaming loop moves its table this many bytes each trip, */
    WM_PAGES = 64,  /* round so many places */
    WM_MAX_OPERANDS = 4,
    WM_MAX_FIELDS = 32,
    WM_MAX_BYTES = 256,
    WM_TIMED_ROWS = 1024, /* distinct operand sets that a timed loop starts from */
    WM_BLOCK = 256,       /* threads a block, in every kernel but the loop of a pure function */
    WM_MEMORY_COPIES = 8  /* addresses and values that a thread cycles through */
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
    wm_u16 operands, is_memory, returns_old;
    WmType result, operand[WM_MAX_OPERANDS];
} WmSignature;

/* A result passes if it is within any one of these; all zero means bit for bit. */
typedef struct {
    double ulps, absolute, relative;
} WmTolerance;

/* How a timed loop turns one result into the next operands. */
typedef enum {
    WM_ROTATE,         /* the result pushes the oldest operand words out */
    WM_ROTATE_GUARDED, /* the same, with a barrier to NVVM after each copy */
    WM_HOLD            /* operand ^= result & zero: dependent, and unchanged */
} WmShape;

typedef struct {
    wm_u64 start, end, sm;
} WmStamp;

/* Fields that hold a device address are wm_u64 on both sides. */
typedef struct {
    wm_u64 rows, results, cells;
    wm_u32 form; /* 0: called out of line; 1 + k: inline, with the result stored over operand k */
    wm_u32 one;
} WmCheckArgs;

typedef struct {
    wm_u64 mismatches;
    wm_u64 simplest; /* complexity << 32 | index, least */
    wm_u64 worst;    /* error as float bits << 32 | index, greatest */
} WmSweepTally;

/* Input `index` is a mixed-radix number, whose digit k is an offset from ordinal low[k]. */
typedef struct {
    wm_u64 low[WM_MAX_OPERANDS], last_digit[WM_MAX_OPERANDS];
    wm_u64 expected, tally;
    WmTolerance tolerance;
    wm_u32 first, count, compare;
} WmSweepArgs;

typedef struct {
    wm_u64 rows, sink, stamps, zero;
    wm_u32 trips;
    /* The row that gives the operands which stay fixed. As arguments they need no register reads, of which a
     * three-operand instruction would otherwise run short. */
    wm_u64 steady[WM_MAX_OPERANDS * WM_MAX_BYTES / 8];
} WmLoopArgs;

typedef enum { WM_CYCLIC, WM_UNIFORM, WM_ZIPF } WmKeys;

/* Runs of `lanes` threads go to one address, which `keys`, a WmKeys, picks. */
typedef struct {
    wm_u32 addresses, lanes, keys;
} WmSpread;

/* What a memory operation waits for before the next. */
typedef enum {
    WM_NO_WAIT,
    WM_ROUND_TRIP, /* the old value */
    WM_THEN_LOAD,  /* a load of the same address */
    WM_LOAD_ONLY   /* that load, without the operation */
} WmWait;

typedef struct {
    wm_u64 table, values, returned, stamps;
    WmSpread spread;
    wm_u32 stride, trips, zero;
} WmMemoryArgs;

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
WM_SHARED wm_u64 wm_sweep_operand(const WmSweepArgs *sweep, wm_u32 operand, WmField field, wm_u32 *index) {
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

/* Rank k of 1..count, with a chance of exactly 1/k times a constant: an even choice of octave, an even choice
 * within it, and rejection for the slope that is left. */
WM_SHARED wm_u32 wm_zipf_rank(wm_u64 random, wm_u32 count) {
    for (;; random = wm_scramble(random)) {
        wm_u32 floor = 1u << ((random >> 48) * wm_bit_length(count) >> 16);
        wm_u32 rank = floor + ((wm_u32)random & (floor - 1));
        if (rank <= count && (random >> 24 & 0xffffff) * rank < (wm_u64)floor << 24)
            return rank;
    }
}

/* The address of a thread's operation number `copy`. A table is shared by runs of `sharers` threads: a block,
 * or the grid. Where cyclic keys have more addresses than takers, successive copies move on to touch them all.
 */
WM_SHARED wm_u32 wm_address(WmSpread spread, wm_u32 thread, wm_u32 sharers, wm_u32 copy) {
    wm_u32 taker = thread % sharers / spread.lanes, takers = (sharers - 1) / spread.lanes + 1;
    if (spread.keys == WM_CYCLIC)
        return (spread.addresses > takers ? taker + copy * takers : taker) % spread.addresses;
    wm_u64 random = wm_scramble((wm_u64)(thread / spread.lanes) * WM_MEMORY_COPIES + copy);
    return spread.keys == WM_ZIPF ? wm_zipf_rank(random, spread.addresses) - 1
                                  : (wm_u32)((random >> 32) * spread.addresses >> 32);
}

WM_SHARED wm_u32 wm_value_row(wm_u32 thread, wm_u32 copy) { return (thread + 131 * copy) % WM_TIMED_ROWS; }

#endif
