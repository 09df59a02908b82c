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

static bool range_parse(Range *range, const WmType *type, const char *text, GError **error) {
    /* 0...5 would be read as 0 to 0.5. */
    if (strstr(text, "..."))
        return FAIL(error, ERROR_INPUT, "a range has two dots, as in 0..5");
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    const char *low = ends[0] ? g_strstrip(ends[0]) : "",
               *high = ends[0] && ends[1] ? g_strstrip(ends[1]) : low;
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
    for (char **part = parts; *part; part++) {
        char *equals = strchr(*part, '=');
        if (!equals)
            return FAIL(error, ERROR_INPUT, "the domain '%s' is not like 'x=1..100'", text);
        *equals = '\0';
        int operand = signature_find(signature, g_strstrip(*part), error);
        if (operand < 0 ||
            !range_parse(&domain->range[operand], &signature->types.operand[operand], equals + 1, error)) {
            g_prefix_error(error, "in the domain '%s': ", text);
            return false;
        }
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
        if (range->bounded)
            g_string_append_printf(text, "%s..%s", low, high);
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

void range_wrap(const Range *range, WmField field, guint8 *value) {
    if (field.kind == WM_BOOL)
        value[field.offset] &= 1;
    if (range_holds(range, field, value))
        return;
    if (field.size <= 8) {
        wm_u64 low = wm_ordinal(field, field_bits(field, range->low.bytes));
        wm_u64 count = wm_ordinal(field, field_bits(field, range->high.bytes)) - low + 1;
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
        wm_u64 top = field.kind == WM_BOOL ? 1 : 2 * wm_sign_bit(field) - 1;
        sweep->low[i] = range->bounded ? wm_ordinal(field, field_bits(field, range->low.bytes)) : 0;
        sweep->last_digit[i] =
            (range->bounded ? wm_ordinal(field, field_bits(field, range->high.bytes)) : top) - sweep->low[i];
        inputs *= (double)sweep->last_digit[i] + 1;
    }
    return inputs <= 0x1p32 ? (guint64)inputs : 0;
}

void domain_sweep_row(const WmSweepRanges *sweep, const WmSignature *types, wm_u32 index, guint8 *row) {
    for (guint i = 0; i < types->operands; i++) {
        wm_u64 bits = wm_sweep_operand(sweep, i, types->operand[i].field[0], &index);
        memcpy(row + i * sizeof bits, &bits, sizeof bits);
    }
}
