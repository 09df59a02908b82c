#include "values/simpler.h"

#include <string.h>

typedef enum { SHIFT_DOWN, KEEP_LOW, KEEP_HIGH, CLEAR_ONE, JUMP, SIMPLIFICATIONS } Simplification;

/* Each simplification is tried at so many of a field's bits. */
enum { PLACES = 64 };

guint simpler_ways(const WmSignature *types) {
    guint fields = 0;
    for (guint i = 0; i < types->operands; i++)
        fields += types->operand[i].fields;
    return fields + (fields > 1);
}

static void simplify_magnitude(mpz_t number, Simplification how, guint place) {
    guint bit =
        (guint)(mpz_sizeinbase(number, 2) <= PLACES ? place
                                                    : (place + 1) * mpz_sizeinbase(number, 2) / PLACES - 1);
    if (how == SHIFT_DOWN || how == KEEP_HIGH)
        mpz_fdiv_q_2exp(number, number, bit + 1);
    if (how == KEEP_HIGH)
        mpz_mul_2exp(number, number, bit + 1);
    else if (how == KEEP_LOW)
        mpz_fdiv_r_2exp(number, number, bit);
    else if (how == CLEAR_ONE)
        mpz_clrbit(number, bit);
    else if (how == JUMP)
        mpz_set_ui(number, place);
}

static void simplify_integer(WmField field, guint8 *value, Simplification how, guint place) {
    bool negative = field.kind == WM_SIGNED && value[field.offset + field.size - 1] >> 7;
    mpz_t number;
    mpz_init(number);
    field_number(number, field, value);
    if (negative) {
        mpz_neg(number, number);
        mpz_fdiv_r_2exp(number, number, 8UL * field.size);
    }
    simplify_magnitude(number, how, place);
    /* The last place also tries the other sign. */
    if (negative && (how != CLEAR_ONE || place + 1 < PLACES))
        mpz_neg(number, number);
    field_set_number(field, value, number);
    mpz_clear(number);
}

/* A float is simpler with fewer digits, and with an exponent nearer that of 1. */
static wm_u64 simplified_real(WmField field, wm_u64 bits, Simplification how, guint place) {
    const guint mantissa = wm_mantissa_bits(field.kind), bit = MIN(place, 8U * field.size - 1);
    const gint64 bias = (gint64)(wm_infinity(field) >> (mantissa + 1)),
                 exponent = (gint64)(wm_magnitude(field, bits) >> mantissa);
    switch (how) {
    case SHIFT_DOWN:
        return (bits & ~wm_infinity(field)) | (wm_u64)(bias + (exponent - bias) * place / PLACES) << mantissa;
    case KEEP_LOW: return (bits | ((1ULL << MIN(place, mantissa)) - 1)) + 1;
    case KEEP_HIGH: return bits >> MIN(place, mantissa) << MIN(place, mantissa);
    case CLEAR_ONE: return bits & ~(1ULL << bit);
    default: return real_bits(field, 0.5 * place);
    }
}

static void simplify(const WmSignature *types, const Domain *domain, guint8 *row, guint way, Simplification how,
                     guint place) {
    for (guint i = 0, number = 1; i < types->operands; i++)
        for (const WmField *field = types->operand[i].field;
             field < types->operand[i].field + types->operand[i].fields; field++, number++) {
            guint8 *value = row + row_offset(types, i);
            if (way && way != number)
                continue;
            if (wm_is_floating(field->kind))
                field_set_bits(*field, value, simplified_real(*field, field_bits(*field, value), how, place));
            else
                simplify_integer(*field, value, how, place);
            range_wrap(&domain->range[i], *field, value);
        }
}

GByteArray *simpler_rows(const WmSignature *types, const Domain *domain, const guint8 *row, guint way) {
    GByteArray *rows = g_byte_array_new();
    gsize size = row_size(types);
    for (Simplification how = 0; how < SIMPLIFICATIONS; how++)
        for (guint place = 0; place < PLACES; place++) {
            guint8 candidate[WM_MAX_OPERANDS * WM_MAX_BYTES];
            simplify(types, domain, memcpy(candidate, row, size), way, how, place);
            if (row_is_simpler(types, candidate, row) && domain_holds(domain, types, candidate))
                g_byte_array_append(rows, candidate, (guint)size);
        }
    return rows;
}
