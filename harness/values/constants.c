#include "values/constants.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Beyond these, more would only dilute the search. */
enum { MOST_KEPT = 512, MOST_FOR_A_FIELD = 192, MOST_WIDE = 32, LONGEST_LIST = WM_MAX_BYTES };

Constants *constants_new(void) {
    return g_memdup2(&(Constants){g_array_new(FALSE, FALSE, sizeof(guint64)),
                                  g_array_new(FALSE, FALSE, sizeof(double)),
                                  g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref)},
                     sizeof(Constants));
}

void constants_free(Constants *constants) {
    g_array_unref(constants->integers);
    g_array_unref(constants->reals);
    g_ptr_array_unref(constants->wide);
    g_free(constants);
}

/* The array holds groups of `count` 8-byte items. */
static void add_once(GArray *array, gconstpointer items, guint count, guint most) {
    for (guint at = 0; at < array->len; at += count)
        if (memcmp(array->data + at * sizeof(guint64), items, count * sizeof(guint64)) == 0)
            return;
    if (array->len < most * count)
        g_array_append_vals(array, items, count);
}

static void add_integer(Constants *constants, guint64 integer) {
    add_once(constants->integers, &integer, 1, MOST_KEPT);
}

static void add_wide(Constants *constants, gconstpointer bytes, gsize size) {
    g_autoptr(GBytes) number = g_bytes_new(bytes, MIN(size, LONGEST_LIST));
    if (size > sizeof(guint64) && constants->wide->len < MOST_WIDE &&
        !g_ptr_array_find_with_equal_func(constants->wide, number, g_bytes_equal, NULL))
        g_ptr_array_add(constants->wide, g_steal_pointer(&number));
}

/* Limbs are written from either end. */
static void add_limbs(Constants *constants, const GArray *limbs, gsize limb_bytes) {
    guint8 forwards[LONGEST_LIST], backwards[LONGEST_LIST];
    gsize count = MIN(limbs->len, LONGEST_LIST / limb_bytes);
    for (gsize i = 0; i < count; i++) {
        memcpy(forwards + i * limb_bytes, &g_array_index(limbs, guint64, i), limb_bytes);
        memcpy(backwards + (count - 1 - i) * limb_bytes, &g_array_index(limbs, guint64, i), limb_bytes);
    }
    add_wide(constants, forwards, count * limb_bytes);
    add_wide(constants, backwards, count * limb_bytes);
}

static GArray *integers_in(const char *list) {
    GArray *integers = g_array_new(FALSE, FALSE, sizeof(guint64));
    for (const char *at = list; integers->len < LONGEST_LIST && (at = strpbrk(at, G_CSET_DIGITS));
         at += strcspn(at, ","))
        g_array_append_vals(integers, &(guint64){strtoull(at, NULL, 0)}, 1);
    return integers;
}

static GMatchInfo *first_match(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    GMatchInfo *match = NULL;
    g_regex_match(regex, text, 0, &match);
    return match;
}

#define EACH_MATCH(match, pattern, text)                                                                       \
    for (g_autoptr(GMatchInfo) match = first_match(pattern, text); g_match_info_matches(match);                \
         g_match_info_next(match, NULL))

void constants_add_lists(Constants *constants, const char *source) {
    EACH_MATCH (match, "\\{((?:\\s*\\d\\w*\\s*,){1,63}\\s*\\d\\w*)\\s*,?\\s*\\}", source) {
        g_autofree char *list = g_match_info_fetch(match, 1);
        g_autoptr(GArray) limbs = integers_in(list);
        guint64 all = 0;
        EACH_IN (const guint64, limb, limbs)
            all |= *limb;
        add_limbs(constants, limbs, all >> 32 ? sizeof(guint64) : sizeof(guint32));
    }
}

/* PTX writes a table as its bytes, and leaves out zeros at the end. */
static void add_tables(Constants *constants, const char *ptx) {
    EACH_MATCH (match, "^\\.[^\\n=]*\\.b8 [^\\n=]*= \\{([\\d, ]{1,1400})", ptx) {
        g_autofree char *list = g_match_info_fetch(match, 1);
        g_autoptr(GArray) bytes = integers_in(list);
        guint64 words[LONGEST_LIST / sizeof(guint64)] = {0};
        for (guint i = 0; i < bytes->len; i++)
            ((guint8 *)words)[i] = (guint8)g_array_index(bytes, guint64, i);
        add_wide(constants, words, bytes->len);
        for (guint i = 0; i * sizeof *words < MIN(bytes->len, 64); i++) {
            add_integer(constants, words[i]);
            add_integer(constants, (guint32)words[i]);
            add_integer(constants, words[i] >> 32);
        }
    }
}

/* x / d is compiled to the top of x * m, where m is 2^shift / d rounded, perhaps without its leading bit. */
static void add_divisors(Constants *constants, guint64 factor, const GArray *shifts) {
    typedef unsigned __int128 Product;
    const Product factors[] = {factor, (guint32)factor, (guint32)factor + ((Product)1 << 32),
                               factor + ((Product)1 << 64)};
    EACH_IN (const guint64, shift, shifts)
        for (guint64 total = *shift; total <= *shift + 65 && total < 128;
             total += (total - *shift) % 32 ? 31 : 1)
            for (gsize i = 0; i < G_N_ELEMENTS(factors); i++) {
                Product power = (Product)1 << total, m = MAX(factors[i], 1), d = (power + m / 2) / m;
                if (d > 2 && d <= m && (d * m > power ? d * m - power : power - d * m) <= d)
                    add_integer(constants, (guint64)d);
            }
}

typedef struct {
    GArray *shifts, *factors;
    GArray *scales, *bounds; /* what integers are multiplied by, and compared with */
    GArray *limbs[2];        /* the large operands of 32 and of 64 bits, in their order */
} PtxOperands;

static void add_operand(Constants *constants, PtxOperands *seen, const char *opcode, const char *text) {
    if (text[0] == '0' && strchr("fFdD", text[1]) && text[1]) {
        WmField field =
            g_ascii_tolower(text[1]) == 'f' ? (WmField){WM_FLOAT, 0, 4} : (WmField){WM_DOUBLE, 0, 8};
        const double real = wm_real(field, strtoull(text + 2, NULL, 16));
        add_once(constants->reals, &real, 1, MOST_KEPT);
        if (g_str_has_prefix(opcode, "setp") && real > 0)
            add_once(constants->reals, &(double){sqrt(real)}, 1, MOST_KEPT);
        return;
    }
    guint64 integer = strtoull(text, NULL, 0), magnitude = *text == '-' ? 0 - integer : integer;
    bool is_64 = g_str_has_suffix(opcode, "64");
    if (g_str_has_prefix(opcode, "shr"))
        add_once(seen->shifts, &integer, 1, 64);
    else if (!g_str_has_prefix(opcode, "shl"))
        add_integer(constants, integer);
    /* In 32 bits the same constant serves signed and unsigned code. */
    if (!is_64 && *text == '-')
        add_integer(constants, (guint32)integer);
    if (magnitude > G_MAXUINT8 &&
        (g_str_has_prefix(opcode, "mul") || g_str_has_prefix(opcode, "mad") || g_str_has_prefix(opcode, "mov")))
        add_once(seen->factors, &integer, 1, 64);
    if (magnitude > 2 && (g_str_has_prefix(opcode, "mul") || g_str_has_prefix(opcode, "mad")))
        add_once(seen->scales, &magnitude, 1, 8);
    if (magnitude > G_MAXUINT16 && g_str_has_prefix(opcode, "setp"))
        add_once(seen->bounds, &magnitude, 1, 8);
    if (magnitude > G_MAXUINT16)
        add_once(seen->limbs[is_64], &integer, 1, LONGEST_LIST);
}

/* A bound may be meant for a multiple of an operand, or for its square. */
static void add_factors_of_bounds(Constants *constants, const PtxOperands *seen) {
    EACH_IN (const guint64, bound, seen->bounds) {
        add_integer(constants, (guint64)llround(sqrt((double)*bound)));
        EACH_IN (const guint64, scale, seen->scales)
            add_integer(constants, *bound / *scale);
    }
}

void constants_add_ptx(Constants *constants, const char *ptx) {
    g_autoptr(GArray) shifts = integers_in("0"), factors = integers_in(""), halves = integers_in(""),
                      words = integers_in(""), scales = integers_in(""), bounds = integers_in("");
    PtxOperands seen = {shifts, factors, scales, bounds, {halves, words}};
    g_autoptr(GRegex) number = g_regex_new("[ \\t,{](-?\\d\\w*)(?=[ \\t]*(?:[,}]|$))", G_REGEX_RAW, 0, NULL);
    EACH_MATCH (match, "(?:^|[;{])[ \\t]*(?:@!?%?\\w+[ \\t]+)?([a-z][\\w.:]*)([ \\t][^;\\n]*)(?=;)", ptx) {
        g_autofree char *opcode = g_match_info_fetch(match, 1), *operands = g_match_info_fetch(match, 2);
        g_autoptr(GMatchInfo) operand = NULL;
        for (g_regex_match(number, operands, 0, &operand); g_match_info_matches(operand);
             g_match_info_next(operand, NULL)) {
            g_autofree char *text = g_match_info_fetch(operand, 1);
            add_operand(constants, &seen, opcode, text);
        }
    }
    EACH_IN (const guint64, factor, factors)
        add_divisors(constants, *factor, shifts);
    add_factors_of_bounds(constants, &seen);
    for (guint i = 0; i + 1 < MIN(halves->len, 16); i++)
        add_integer(constants,
                    g_array_index(halves, guint64, i + 1) << 32 | (guint32)g_array_index(halves, guint64, i));
    add_limbs(constants, halves, sizeof(guint32));
    add_limbs(constants, words, sizeof(guint64));
    add_tables(constants, ptx);
}

static void add_bits(GArray *bits, WmField field, guint64 value) {
    add_once(bits, &(guint64){value & G_MAXUINT64 >> (64 - 8 * field.size)}, 1, MOST_FOR_A_FIELD);
}

/* Code that looks at a float's bits holds its constants as integers, and a double's as their top half. */
static void add_for_real(GArray *bits, const Constants *constants, WmField field) {
    EACH_IN (const double, real, constants->reals)
        add_bits(bits, field, real_bits(field, *real));
    EACH_IN (const guint64, integer, constants->integers) {
        add_bits(bits, field, real_bits(field, (double)(gint64)*integer));
        guint64 pattern = field.size == 8 && *integer <= G_MAXUINT32 ? *integer << 32 : *integer;
        if (wm_magnitude(field, pattern) >> wm_mantissa_bits(field.kind) &&
            (field.size == 8 || *integer >> 8 * field.size == 0))
            add_bits(bits, field, pattern);
    }
}

/* The generator meets the smallest numbers by itself. */
static void add_for_integer(GArray *bits, const Constants *constants, WmField field) {
    EACH_IN (const guint64, integer, constants->integers)
        if (*integer + 2 > 4 &&
            (field.size == 8 || *integer >> 8 * field.size == 0 || ~*integer >> (8 * field.size - 1) == 0))
            add_bits(bits, field, *integer);
    EACH_IN (const double, real, constants->reals)
        if (fabs(*real) > 2 && fabs(*real) < ldexp(1, 8 * field.size - 1))
            add_bits(bits, field, (guint64)(gint64)*real);
}

/* A narrow constant is often what a modulus lacks of a power of two, and so its negative is tried too. */
static void add_for_wide(GArray *words, const Constants *constants, WmField field) {
    guint count = WM_SLOT((guint)field.size) / 8;
    EACH (GBytes, number, constants->wide) {
        Value value = {0};
        memcpy(value.bytes, g_bytes_get_data(number, NULL), MIN(g_bytes_get_size(number), field.size));
        add_once(words, value.bytes, count, MOST_FOR_A_FIELD);
    }
    EACH_IN (const guint64, integer, constants->integers)
        if (*integer + 2 > 4)
            add_once(words, (guint64[WM_MAX_BYTES / 8]){*integer}, count, 2 * MOST_WIDE);
}

GArray *constants_for(const Constants *constants, WmField field) {
    GArray *bits = g_array_new(FALSE, FALSE, sizeof(guint64));
    (field.size > 8               ? add_for_wide
     : wm_is_floating(field.kind) ? add_for_real
                                  : add_for_integer)(bits, constants, field);
    return bits;
}
