#include "values/value.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

gsize row_offset(const WmSignature *types, guint operand) {
    gsize offset = 0;
    for (guint i = 0; i < operand; i++)
        offset += WM_SLOT((gsize)types->operand[i].size);
    return offset;
}

gsize row_size(const WmSignature *types) { return row_offset(types, types->operands); }
gsize result_size(const WmSignature *types) { return WM_SLOT((gsize)types->result.size); }

guint8 *rows_append(GByteArray *rows, gsize size) {
    g_byte_array_set_size(rows, rows->len + (guint)size);
    return memset(rows->data + rows->len - size, 0, size);
}

WmType type_joined(const WmType *type) {
    return type->limb ? (WmType){type->size, type->align, 1, type->limb, {{WM_UNSIGNED, 0, type->size}}}
                      : *type;
}

WmType type_parted(const WmType *type) {
    WmType parted = *type;
    for (wm_u8 f = 0; type->limb && f < type->size / type->limb; parted.fields = ++f)
        parted.field[f] = (WmField){WM_UNSIGNED, (wm_u16)(f * type->limb), type->limb};
    return parted;
}

bool type_is_number(const WmType *type) { return type->fields == 1 && !type->limb && type->size <= 16; }

bool type_equal(const WmType *a, const WmType *b) {
    WmType x = type_joined(a), y = type_joined(b);
    return x.size == y.size && x.fields == y.fields &&
           memcmp(x.field, y.field, x.fields * sizeof(WmField)) == 0;
}

bool signature_equal(const WmSignature *a, const WmSignature *b) {
    bool same = a->operands == b->operands && a->takes_pointer == b->takes_pointer &&
                type_equal(&a->result, &b->result);
    for (guint i = 0; same && i < a->operands; i++)
        same = type_equal(&a->operand[i], &b->operand[i]);
    return same;
}

wm_u64 field_bits(WmField field, const guint8 *value) {
    wm_u64 bits = 0;
    memcpy(&bits, value + field.offset, MIN(field.size, sizeof bits));
    return bits;
}

char *words_format(const guint8 *bytes, gsize size) {
    GString *text = g_string_new(NULL);
    for (gsize at = 0; at < size; at += sizeof(wm_u64))
        g_string_append_printf(text, "%s0x%llxull", at ? ", " : "",
                               field_bits((WmField){.size = sizeof(wm_u64)}, bytes + at));
    return g_string_free(text, FALSE);
}

void field_set_bits(WmField field, guint8 *value, wm_u64 bits) {
    memcpy(value + field.offset, &bits, MIN(field.size, sizeof bits));
}

void field_number(mpz_t number, WmField field, const guint8 *value) {
    mpz_import(number, field.size, -1, 1, 0, 0, value + field.offset);
}

void field_set_number(WmField field, guint8 *value, const mpz_t number) {
    mpz_t wrapped;
    mpz_init(wrapped);
    mpz_fdiv_r_2exp(wrapped, number, 8UL * field.size);
    memset(value + field.offset, 0, field.size);
    mpz_export(value + field.offset, NULL, -1, 1, 0, 0, wrapped);
    mpz_clear(wrapped);
}

/* A power that no field holds, whatever a text of that length takes off it, is cut short. */
static void raise_to(mpz_t number, gulong exponent, gsize text_length) {
    gsize enough_bits = 8 * WM_MAX_BYTES + 4 * text_length, bits_each = mpz_sizeinbase(number, 2) - 1;
    mpz_pow_ui(number, number, bits_each ? MIN(exponent, enough_bits / bits_each + 2) : exponent);
}

/* Decimal or hex with any C suffix, 1e6, 2^32 or 2^64-1. */
static bool integer_parse(mpz_t number, const char *text) {
    static GRegex *pattern;
    if (g_once_init_enter(&pattern))
        g_once_init_leave(
            &pattern,
            g_regex_new(
                "^([-+]?) *(?:0x([0-9a-f]+)|([0-9]+)(?:(e|\\^)\\+?([0-9]{1,4})(?: *([-+]) *([0-9]+))?)?)[ul]*$",
                G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL));
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, text, 0, &match))
        return false;
    g_auto(GStrv) part = g_match_info_fetch_all(match);
    guint parts = g_strv_length(part);
    mpz_t term;
    mpz_init(term);
    mpz_set_str(number, parts > 3 ? part[3] : part[2], parts > 3 ? 10 : 16);
    if (parts > 5 && *part[4] == '^') {
        raise_to(number, strtoul(part[5], NULL, 10), strlen(text));
    } else if (parts > 5) {
        mpz_ui_pow_ui(term, 10, strtoul(part[5], NULL, 10));
        mpz_mul(number, number, term);
    }
    if (*part[1] == '-')
        mpz_neg(number, number);
    if (parts > 7) {
        mpz_set_str(term, part[7], 10);
        (*part[6] == '-' ? mpz_sub : mpz_add)(number, number, term);
    }
    mpz_clear(term);
    return true;
}

static bool real_parse(WmField field, const char *text, guint8 *value, GError **error) {
    char *end = NULL;
    const char *last = text, *caret = strchr(text, '^');
    double real = field.kind == WM_FLOAT && !caret ? strtof(text, &end) : strtod(text, &end);
    if (caret && end != text && end == caret)
        real = copysign(pow(fabs(real), strtod(last = caret + 1, &end)), real);
    if (end == last || (*end && g_ascii_strcasecmp(end, "f") != 0))
        return FAIL(error, ERROR_INPUT, "'%s' is not a number", text);
    wm_u64 bits = real_bits(field, real);
    if (wm_magnitude(field, bits) == wm_infinity(field) && !strpbrk(text, "iI"))
        return FAIL(error, ERROR_INPUT, "%s does not fit in a %d-bit float", text, 8 * field.size);
    field_set_bits(field, value, bits);
    return true;
}

bool field_parse(WmField field, const char *text, guint8 *value, GError **error) {
    if (wm_is_floating(field.kind))
        return real_parse(field, text, value, error);
    mpz_t number;
    mpz_init(number);
    bool parsed = integer_parse(number, text), negative = mpz_sgn(number) < 0;
    field_set_number(field, value, number);
    if (negative)
        mpz_com(number, number);
    /* Hex spells bits, so it may set the sign bit. */
    gsize room = field.kind == WM_BOOL
                     ? 1
                     : 8U * field.size - (negative || (field.kind == WM_SIGNED && !strpbrk(text, "xX")));
    bool fits = mpz_sizeinbase(number, 2) <= room && !(negative && field.kind == WM_BOOL);
    mpz_clear(number);
    if (!parsed)
        return FAIL(error, ERROR_INPUT, "'%s' is not an integer", text);
    if (!fits && field.kind == WM_BOOL)
        return FAIL(error, ERROR_INPUT, "a bool is 0 or 1, not %s", text);
    return fits || FAIL(error, ERROR_INPUT, "%s does not fit in %s %d-bit integer", text,
                        field.kind == WM_SIGNED ? "a signed" : "an unsigned", 8 * field.size);
}

bool value_parse(const WmType *given, const char *text, guint8 *value, GError **error) {
    bool braced = text[0] == '{' && g_str_has_suffix(text, "}");
    const WmType spelled = braced ? type_parted(given) : type_joined(given), *type = &spelled;
    if (type->fields == 1)
        return field_parse(type->field[0], text, value, error);
    g_autofree char *inside = braced ? g_strndup(text + 1, strlen(text) - 2) : g_strdup("");
    g_auto(GStrv) parts = split_list(inside);
    if (g_strv_length(parts) != type->fields)
        return FAIL(error, ERROR_INPUT, "'%s' must be %d values in braces", text, type->fields);
    for (guint f = 0; f < type->fields; f++)
        if (!field_parse(type->field[f], parts[f], value, error))
            return false;
    return true;
}

static void append_real(GString *text, WmField field, wm_u64 bits) {
    char digits[40] = "nan";
    double real = wm_real(field, bits);
    /* A whole number is written out, where %g would round it to the digits that identify it. */
    int precision = fabs(real) >= 1 && fabs(real) < 1e15 ? (int)log10(fabs(real)) + 1 : 1;
    for (; !isnan(real) && precision <= 17; precision++) {
        g_snprintf(digits, sizeof digits, "%.*g", precision, real);
        if (real_bits(field, strtod(digits, NULL)) == bits)
            break;
    }
    g_string_append(text, digits);
}

static guint runs_of_digits(const char *digits) {
    guint runs = 0;
    for (; *digits; digits++)
        runs += digits[0] != digits[1];
    return runs;
}

/* A large number is written in hex, unless it is plainly a decimal one, as 1000000007 is. */
static void append_integer(GString *text, WmField field, const guint8 *value) {
    char decimal[3 * WM_MAX_BYTES], hex[3 * WM_MAX_BYTES];
    mpz_t number;
    mpz_init(number);
    field_number(number, field, value);
    if (field.kind == WM_SIGNED && mpz_tstbit(number, 8UL * field.size - 1))
        mpz_cdiv_r_2exp(number, number, 8UL * field.size);
    gmp_snprintf(decimal, sizeof decimal, "%Zd", number);
    gmp_snprintf(hex, sizeof hex, "%#Zx", number);
    g_string_append(text, mpz_sizeinbase(number, 2) <= 20 || runs_of_digits(decimal) + 4 < runs_of_digits(hex)
                              ? decimal
                              : hex);
    mpz_clear(number);
}

char *value_format(const WmType *type, const guint8 *value) {
    GString *text = g_string_new(type->fields > 1 ? "{" : "");
    for (guint f = 0; f < type->fields; f++) {
        g_string_append(text, f ? ", " : "");
        if (wm_is_floating(type->field[f].kind))
            append_real(text, type->field[f], field_bits(type->field[f], value));
        else
            append_integer(text, type->field[f], value);
    }
    return g_string_free(g_string_append(text, type->fields > 1 ? "}" : ""), FALSE);
}

char *row_format(const Signature *signature, const guint8 *row) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < signature->types.operands; i++) {
        g_autofree char *value =
            value_format(&signature->types.operand[i], row + row_offset(&signature->types, i));
        g_string_append_printf(text, "%s%s = %s", i ? ", " : "", signature->name[i], value);
    }
    return g_string_free(text, FALSE);
}

static guint field_complexity(WmField field, const guint8 *value) {
    if (field.size <= 8)
        return wm_complexity(field, field_bits(field, value));
    const guint8 *bytes = value + field.offset;
    guint8 filler = field.kind == WM_SIGNED && bytes[field.size - 1] >> 7 ? 0xff : 0;
    guint top = field.size - 1U;
    while (top > 0 && bytes[top] == filler)
        top--;
    return 2 * (8 * top + wm_bit_length(bytes[top] ^ filler)) + (filler ? 3 : 0);
}

static guint row_complexity(const WmSignature *types, const guint8 *row) {
    guint total = 0;
    for (guint i = 0; i < types->operands; i++)
        for (guint f = 0; f < types->operand[i].fields; f++)
            total += field_complexity(types->operand[i].field[f], row + row_offset(types, i));
    return total;
}

bool row_is_simpler(const WmSignature *types, const guint8 *row, const guint8 *other) {
    guint own = row_complexity(types, row), others = row_complexity(types, other);
    gsize at = row_size(types);
    while (own == others && at > 1 && row[at - 1] == other[at - 1])
        at--;
    return own != others ? own < others : row[at - 1] < other[at - 1];
}

static WmNumber number_in(WmField field, const guint8 *value) {
    wm_u64 words[2] = {0};
    memcpy(words, value, MIN(field.size, sizeof words));
    return wm_number(field, words[0], words[1]);
}

bool numbers_agree(WmField got_field, const guint8 *got, WmField want_field, const guint8 *want,
                   WmTolerance tolerance) {
    return wm_numbers_agree(number_in(got_field, got), number_in(want_field, want), tolerance);
}

bool value_agrees(const WmType *type, const guint8 *got, const guint8 *want, WmTolerance tolerance) {
    bool has_float = false;
    for (guint f = 0; f < type->fields; f++)
        has_float |= wm_is_floating(type->field[f].kind);
    for (const WmField *field = type->field; field < type->field + type->fields; field++)
        if (memcmp(got + field->offset, want + field->offset, field->size) != 0 &&
            (field->size > 8 || !wm_agrees(*field, field_bits(*field, got), field_bits(*field, want),
                                           wm_field_tolerance(*field, has_float, tolerance))))
            return false;
    return true;
}

double value_ulps(const WmType *type, const guint8 *got, const guint8 *want) {
    double most = 0;
    for (const WmField *field = type->field; field < type->field + type->fields; field++)
        if (wm_is_floating(field->kind))
            most = fmax(most, wm_ulps_apart(*field, field_bits(*field, got), field_bits(*field, want)));
    return most;
}

static double *tolerance_part(WmTolerance *tolerance, const char *unit) {
    g_autofree char *word = g_strstrip(g_ascii_strdown(unit, -1));
    return g_strv_contains((const char *[]){"ulp", "ulps", NULL}, word)       ? &tolerance->ulps
           : g_strv_contains((const char *[]){"absolute", "abs", NULL}, word) ? &tolerance->absolute
           : g_strv_contains((const char *[]){"relative", "rel", NULL}, word) ? &tolerance->relative
                                                                              : NULL;
}

bool tolerance_parse(const char *text, WmTolerance *tolerance, GError **error) {
    *tolerance = (WmTolerance){0};
    g_auto(GStrv) parts = g_regex_split_simple(" or |,", text, G_REGEX_RAW, 0);
    bool understood = *parts != NULL;
    for (char **part = parts; understood && *part; part++) {
        char *unit = NULL;
        double bound = strtod(*part, &unit), *slot = tolerance_part(tolerance, unit);
        understood = slot && unit != *part && bound >= 0 && isfinite(bound);
        if (understood)
            *slot = fmax(*slot, bound);
    }
    return understood ||
           FAIL(error, ERROR_INPUT,
                "the tolerance '%s' is not like '2 ulp' or '1e-6 absolute or 1e-3 relative'", text);
}
