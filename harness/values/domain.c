#include "values/domain.h"

#include <string.h>

int signature_find(const Signature *signature, const char *name, GError **error) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (int i = 0; i < signature->types.operands; i++) {
        if (g_str_equal(signature->name[i], name))
            return i;
        g_ptr_array_add(known, (gpointer)signature->name[i]);
    }
    fail_unknown(error, "operand", name, known);
    return -1;
}

static int field_order(WmField field, const guint8 *a, const guint8 *b) {
    if (field.size <= 8) {
        wm_u64 x = wm_ordinal(field, field_bits(field, a)), y = wm_ordinal(field, field_bits(field, b));
        return (x > y) - (x < y);
    }
    int order = 0, flip = field.kind == WM_SIGNED ? 0x80 : 0;
    for (int i = field.offset + field.size - 1; i >= field.offset && order == 0; i--, flip = 0)
        order = (a[i] ^ flip) - (b[i] ^ flip);
    return order;
}

typedef enum { SCOPE_UNSAID, SCOPE_EACH, SCOPE_WHOLE } RangeScope;

/* One "x=each 1..100". */
typedef struct {
    int operand; /* -1 if there is none of that name */
    RangeScope scope;
    char *low, *high;
} RangeText;

static void range_text_clear(RangeText *range) {
    g_free(range->low);
    g_free(range->high);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RangeText, range_text_clear)

static RangeText range_text(const Signature *signature, const char *text, GError **error) {
    static const char *const scopes[] = {[SCOPE_EACH] = "each ", [SCOPE_WHOLE] = "whole "};
    g_auto(GStrv) sides = g_strsplit(text, "=", 2);
    /* 0...5 would be read as 0 to 0.5. */
    if (g_strv_length(sides) < 2 || strstr(text, "...")) {
        g_set_error(error, WM_ERROR, ERROR_INPUT, "%s",
                    strchr(text, '=') ? "a range has two dots, as in 0..5" : "it is not like 'x=1..100'");
        return (RangeText){-1};
    }
    RangeText range = {signature_find(signature, g_strstrip(sides[0]), error)};
    const char *ends = g_strstrip(sides[1]);
    for (RangeScope scope = SCOPE_EACH; scope <= SCOPE_WHOLE && !range.scope; scope++)
        if (g_str_has_prefix(ends, scopes[scope]))
            ends += strlen(scopes[range.scope = scope]);
    const char *dots = strstr(ends, "..");
    range.low = g_strstrip(dots ? g_strndup(ends, (gsize)(dots - ends)) : g_strdup(ends));
    range.high = g_strstrip(g_strdup(dots ? dots + 2 : ends));
    return range;
}

/* A struct too large for its fields to be told apart is one number too, and its alignment is a limb's. */
static wm_u16 limb_of(const WmType *type) {
    return type->limb                             ? type->limb
           : type->fields == 1 && type->size > 16 ? MIN(type->align, sizeof(wm_u64))
                                                  : 0;
}

/* An end that no limb can hold makes it a range of the whole number. */
static RangeScope certain_scope(const RangeText *range, const WmType *type) {
    const WmField limb = {WM_UNSIGNED, 0, limb_of(type)};
    Value end;
    bool fits =
        field_parse(limb, range->low, end.bytes, NULL) && field_parse(limb, range->high, end.bytes, NULL);
    return range->scope || fits ? range->scope : SCOPE_WHOLE;
}

void domain_survey(const Signature *signature, const char *text, LimbUse *uses) {
    g_auto(GStrv) parts = split_list(text);
    for (char **part = parts; *part; part++) {
        g_auto(RangeText) range = range_text(signature, *part, NULL);
        const WmType *type = &signature->types.operand[MAX(range.operand, 0)];
        if (range.operand < 0 || !limb_of(type))
            continue;
        RangeScope scope = certain_scope(&range, type);
        uses[range.operand].each |= scope == SCOPE_EACH;
        uses[range.operand].whole |= scope == SCOPE_WHOLE;
        for (guint i = 0; i < signature->types.operands; i++)
            uses[i].is_number |= scope == SCOPE_WHOLE && type_equal(type, &signature->types.operand[i]);
    }
}

/* -1 is all ones in a limb and in the whole, and a range of all that a limb holds would bound nothing. */
static bool could_mean_whole(const RangeText *range, const WmType *type, LimbUse use) {
    const WmField limb = {WM_UNSIGNED, 0, limb_of(type)};
    Value low = {0}, high = {0}, ones = {0};
    field_parse(limb, range->low, low.bytes, NULL);
    field_parse(limb, range->high, high.bytes, NULL);
    field_parse(limb, "-1", ones.bytes, NULL);
    return !type->limb ||
           (!use.each && (use.is_number || *range->low == '-' || *range->high == '-' ||
                          (field_bits(limb, low.bytes) == 0 && memcmp(&high, &ones, sizeof ones) == 0)));
}

static bool part_limbs(Signature *signature, const RangeText *range, LimbUse use, GError **error) {
    WmType *type = &signature->types.operand[range->operand];
    const char *name = signature->name[range->operand];
    if (!limb_of(type))
        return range->scope != SCOPE_WHOLE || type->fields == 1 ||
               FAIL(error, ERROR_INPUT,
                    "%s is no array of unsigned limbs, so a range bounds each of its fields", name);
    RangeScope scope = certain_scope(range, type);
    if (use.each && use.whole)
        return FAIL(error, ERROR_INPUT, "one range bounds each limb of %s, and another the whole number", name);
    if (scope != SCOPE_WHOLE && !type->limb)
        return FAIL(
            error, ERROR_INPUT,
            "the fields of %s cannot be told apart, so only the whole number can be bounded: write '%s=whole %s..%s'",
            name, name, range->low, range->high);
    if (scope == SCOPE_UNSAID && could_mean_whole(range, type, use))
        return FAIL(
            error, ERROR_INPUT,
            "this could bound each limb of %s, or the whole number: write '%s=each %s..%s' or '%s=whole %s..%s'",
            name, name, range->low, range->high, name, range->low, range->high);
    *type = scope == SCOPE_WHOLE ? *type : type_parted(type);
    return true;
}

static bool blame_domain(const char *text, GError **error) {
    g_prefix_error(error, "in the domain '%s': ", text);
    return false;
}

bool domain_part_limbs(Signature *signature, const char *text, const LimbUse *uses, GError **error) {
    g_auto(GStrv) parts = split_list(text);
    for (char **part = parts; *part; part++) {
        g_auto(RangeText) range = range_text(signature, *part, error);
        if (range.operand < 0 || !part_limbs(signature, &range, uses[range.operand], error))
            return blame_domain(text, error);
    }
    return true;
}

static bool range_parse(Range *range, const WmType *type, const char *low, const char *high, GError **error) {
    *range = (Range){.bounded = true};
    for (const WmField *field = type->field; field < type->field + type->fields; field++) {
        if (!field_parse(*field, low, range->low.bytes, error) ||
            !field_parse(*field, high, range->high.bytes, error))
            return false;
        if (wm_is_nan(*field, field_bits(*field, range->low.bytes)) ||
            wm_is_nan(*field, field_bits(*field, range->high.bytes)))
            return FAIL(error, ERROR_INPUT, "a range cannot end at NaN");
        if (field_order(*field, range->low.bytes, range->high.bytes) > 0)
            return FAIL(error, ERROR_INPUT, "%s is above %s%s", low, high,
                        field->kind == WM_UNSIGNED && *low == '-' ? " in an unsigned type" : "");
    }
    return true;
}

bool domain_parse(Domain *domain, const Signature *signature, const char *text, GError **error) {
    g_auto(GStrv) parts = split_list(text);
    bool named[WM_MAX_OPERANDS] = {0};
    for (char **part = parts; *part; part++) {
        g_auto(RangeText) range = range_text(signature, *part, error);
        if (range.operand >= 0 && named[range.operand])
            return FAIL(error, ERROR_INPUT, "%s has two ranges", signature->name[range.operand]) ||
                   blame_domain(text, error);
        named[MAX(range.operand, 0)] = true;
        if (range.operand < 0 ||
            !range_parse(&domain->range[range.operand], &signature->types.operand[range.operand], range.low,
                         range.high, error))
            return blame_domain(text, error);
    }
    return true;
}

char *domain_format(const Domain *domain, const Signature *signature) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < signature->types.operands; i++) {
        const Range *range = &domain->range[i];
        const WmType first = {.fields = 1, .field = {signature->types.operand[i].field[0]}};
        g_autofree char *low = value_format(&first, range->low.bytes),
                        *high = value_format(&first, range->high.bytes);
        g_string_append_printf(text, "%s%s=", i ? ", " : "", signature->name[i]);
        const WmType *type = &signature->types.operand[i];
        if (range->bounded)
            g_string_append_printf(text, "%s%s..%s",
                                   !limb_of(type)     ? ""
                                   : type->fields > 1 ? "each "
                                                      : "whole ",
                                   low, high);
        else
            g_string_append(text, "any");
    }
    return g_string_free(text, FALSE);
}

bool domain_narrow(Domain *domain, const Domain *other, const WmSignature *types) {
    for (guint i = 0; i < types->operands; i++) {
        Range *range = &domain->range[i];
        const Range *limit = &other->range[i];
        WmField field = types->operand[i].field[0];
        if (!limit->bounded)
            continue;
        if (!range->bounded || field_order(field, range->low.bytes, limit->low.bytes) < 0)
            range->low = limit->low;
        if (!range->bounded || field_order(field, range->high.bytes, limit->high.bytes) > 0)
            range->high = limit->high;
        range->bounded = true;
        if (field_order(field, range->low.bytes, range->high.bytes) > 0)
            return false;
    }
    return true;
}

static bool range_holds(const Range *range, WmField field, const guint8 *value) {
    return !range->bounded || (field_order(field, range->low.bytes, value) <= 0 &&
                               field_order(field, value, range->high.bytes) <= 0);
}

bool domain_holds(const Domain *domain, const WmSignature *types, const guint8 *row) {
    for (guint i = 0; i < types->operands; i++)
        for (guint f = 0; f < types->operand[i].fields; f++)
            if (!range_holds(&domain->range[i], types->operand[i].field[f], row + row_offset(types, i)))
                return false;
    return true;
}

bool domain_covers(const Domain *domain, const Domain *other, const WmSignature *types) {
    bool covers = true;
    for (guint i = 0; i < types->operands; i++) {
        const Range *range = &domain->range[i], *inner = &other->range[i];
        WmField field = types->operand[i].field[0];
        covers &= !range->bounded || (inner->bounded && range_holds(range, field, inner->low.bytes) &&
                                      range_holds(range, field, inner->high.bytes));
    }
    return covers;
}

wm_u64 range_first(const Range *range, WmField field) {
    return range->bounded ? wm_ordinal(field, field_bits(field, range->low.bytes)) : 0;
}

wm_u64 range_last(const Range *range, WmField field) {
    return range->bounded          ? wm_ordinal(field, field_bits(field, range->high.bytes))
           : field.kind == WM_BOOL ? 1
                                   : 2 * wm_sign_bit(field) - 1;
}

void range_wrap(const Range *range, WmField field, guint8 *value) {
    if (field.kind == WM_BOOL)
        value[field.offset] &= 1;
    if (range_holds(range, field, value))
        return;
    if (field.size <= 8) {
        wm_u64 low = range_first(range, field), count = range_last(range, field) - low + 1;
        field_set_bits(field, value, wm_from_ordinal(field, low + field_bits(field, value) % count));
        return;
    }
    mpz_t number, low, count;
    mpz_inits(number, low, count, NULL);
    field_number(number, field, value);
    field_number(low, field, range->low.bytes);
    field_number(count, field, range->high.bytes);
    mpz_sub(count, count, low);
    mpz_fdiv_r_2exp(count, count, 8UL * field.size);
    mpz_add_ui(count, count, 1);
    mpz_mod(number, number, count);
    mpz_add(number, number, low);
    field_set_number(field, value, number);
    mpz_clears(number, low, count, NULL);
}

guint64 domain_sweep(const Domain *domain, const WmSignature *types, WmSweepRanges *sweep) {
    double inputs = 1;
    for (guint i = 0; i < types->operands; i++) {
        const Range *range = &domain->range[i];
        WmField field = types->operand[i].field[0];
        if (types->operand[i].fields != 1 || field.size > 8)
            return 0;
        sweep->low[i] = range_first(range, field);
        sweep->last_digit[i] = range_last(range, field) - sweep->low[i];
        inputs *= (double)sweep->last_digit[i] + 1;
    }
    if (inputs > 0x1p32)
        return 0;
    /* A prime that does not divide the count reaches every input. No count is a multiple of all three. */
    sweep->inputs = (wm_u64)inputs;
    sweep->stride = sweep->inputs % 4099 ? 4099 : sweep->inputs % 4111 ? 4111 : 4127;
    return sweep->inputs;
}

void domain_sweep_row(const WmSweepRanges *sweep, const WmSignature *types, wm_u32 index, guint8 *row) {
    for (guint i = 0; i < types->operands; i++) {
        wm_u64 bits = wm_sweep_operand(sweep, i, types->operand[i].field[0], &index);
        memcpy(row + i * sizeof bits, &bits, sizeof bits);
    }
}
