#include "values/hostile.h"

#include <string.h>

enum { MOST_CONSTANT_ROWS = 1 << 15, BACKGROUNDS = 4 };

static void plan_narrow(WmHostileField *own, WmField field, const Range *range) {
    own->low = range_first(range, field);
    own->span = range_last(range, field) - own->low;
    for (wm_u64 end = 0; end <= 1; end++) {
        wm_u64 bits = wm_from_ordinal(field, own->low + end * own->span);
        bool negative = field.kind == WM_SIGNED && bits & wm_sign_bit(field);
        own->length = (wm_u16)MAX(own->length, wm_bit_length(negative ? wm_magnitude(field, ~bits) : bits));
    }
}

/* Of a wide field, `span` only says whether it is bounded, and `length` is that of the span in the pool. */
static void plan_wide(WmHostileField *own, WmField field, const Range *range, GArray *pool) {
    const WmField alone = {field.kind, 0, field.size};
    Value low = {0}, span = {0};
    mpz_t first, last;
    mpz_inits(first, last, NULL);
    if (range->bounded) {
        field_number(first, field, range->low.bytes);
        field_number(last, field, range->high.bytes);
    } else {
        if (field.kind == WM_SIGNED)
            mpz_setbit(first, 8UL * field.size - 1);
        mpz_sub_ui(last, first, 1);
    }
    mpz_sub(last, last, first);
    mpz_fdiv_r_2exp(last, last, 8UL * field.size);
    field_set_number(alone, low.bytes, first);
    field_set_number(alone, span.bytes, last);
    own->span = range->bounded;
    own->length = (wm_u16)mpz_sizeinbase(last, 2);
    mpz_clears(first, last, NULL);
    g_array_append_vals(pool, low.bytes, wm_words(own));
    g_array_append_vals(pool, span.bytes, wm_words(own));
}

/* How many fields lie between an operand's and those of the next operand of its type; 0 if there is none. */
static guint twin_distance(const WmSignature *types, guint operand) {
    guint distance = 0;
    for (guint next = operand + 1; next < types->operands; next++) {
        distance += types->operand[next - 1].fields;
        if (type_equal(&types->operand[next], &types->operand[operand]) &&
            types->operand[next].fields == types->operand[operand].fields)
            return distance;
    }
    return 0;
}

GBytes *hostile_plan(const WmSignature *types, const Domain *domain, const Constants *constants) {
    WmHostilePlan plan = {.row_words = (wm_u32)(row_size(types) / sizeof(wm_u64))};
    g_autoptr(GArray) pool = g_array_new(FALSE, FALSE, sizeof(wm_u64));
    for (guint i = 0; i < types->operands; i++)
        for (guint f = 0; f < types->operand[i].fields; f++, plan.fields++) {
            WmField field = types->operand[i].field[f];
            WmHostileField *own = &plan.field[plan.fields];
            own->field = (WmField){field.kind, (wm_u16)(row_offset(types, i) + field.offset), field.size};
            own->pool = pool->len;
            own->twin = (wm_u16)(plan.fields + twin_distance(types, i));
            if (wm_is_wide(own))
                plan_wide(own, field, &domain->range[i], pool);
            else
                plan_narrow(own, field, &domain->range[i]);
            g_autoptr(GArray) suited = constants ? constants_for(constants, field) : NULL;
            own->constants = suited ? suited->len / wm_words(own) : 0;
            g_array_append_vals(pool, suited ? suited->data : NULL, own->constants * wm_words(own));
        }
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), (const guint8 *)&plan, sizeof plan);
    return g_byte_array_free_to_bytes(
        g_byte_array_append(bytes, (const guint8 *)pool->data, pool->len * (guint)sizeof(wm_u64)));
}

static wm_u64 *append_hostile(GByteArray *rows, const WmHostilePlan *plan, guint64 seed) {
    gsize size = plan->row_words * sizeof(wm_u64), number = rows->len / size;
    wm_u64 *row = (wm_u64 *)rows_append(rows, size);
    wm_hostile_row(plan, seed, number * WM_WARP, row);
    return row;
}

GByteArray *hostile_rows(const WmHostilePlan *plan, guint64 seed, guint count) {
    GByteArray *rows = g_byte_array_new();
    for (guint i = 0; i < count; i++)
        append_hostile(rows, plan, seed);
    return rows;
}

static void put_case(const WmHostilePlan *plan, const WmHostileField *own, guint number, wm_u64 *row) {
    guint constant = number / WM_CONSTANT_CASES, which = number % WM_CONSTANT_CASES;
    wm_u64 wide[WM_MAX_WORDS];
    if (constant >= own->constants)
        return;
    if (!wm_is_wide(own)) {
        wm_narrow_replace(own, wm_constant_case(own->field, *wm_constant(plan, own, constant), which), row);
        return;
    }
    wm_wide_constant_case(wide, wm_constant(plan, own, constant), which, wm_words(own));
    wm_wide_store(plan, own, wide, row);
}

/* The other fields are hostile, since one setting of them may hide a fault. */
GByteArray *hostile_constant_rows(const WmHostilePlan *plan, guint64 seed) {
    const WmHostileField *end = plan->field + plan->fields;
    GByteArray *rows = g_byte_array_new();
    guint most = 0, count = 0;
    for (const WmHostileField *own = plan->field; own < end; own++)
        most = MAX(most, own->constants * WM_CONSTANT_CASES);
    for (guint background = 0; background < (plan->fields > 1 ? BACKGROUNDS : 1); background++)
        for (guint number = 0; number < most && count < MOST_CONSTANT_ROWS; number++) {
            wm_u64 *all = background == 0 ? append_hostile(rows, plan, ~seed) : NULL;
            for (const WmHostileField *own = plan->field; own < end; own++, count++)
                if (number < own->constants * WM_CONSTANT_CASES)
                    put_case(plan, own, number, all ? all : append_hostile(rows, plan, ~seed));
        }
    return rows;
}
