#include "values/inputs.h"

#include "values/hostile.h"

#include <math.h>
#include <string.h>

enum { EDGE_ROWS = 8192, RANDOM_ROWS = 24576 };

static guint pick(GRand *random, guint count) { return (guint)g_rand_int_range(random, 0, (gint32)count); }

static void random_bytes(GRand *random, guint8 *bytes, guint size) {
    for (guint i = 0; i < size; i += 4) {
        guint32 word = g_rand_int(random);
        memcpy(bytes + i, &word, MIN(4, size - i));
    }
}

/* Edge number `index` of a float, or false past the last. They come in fours: x, -x, just below, just above. */
static bool real_edge(WmField field, guint index, guint8 *value) {
    int mantissa = (int)wm_mantissa_bits(field.kind);
    double whole = ldexp(1, mantissa);
    const double edges[] = {0.5,
                            1,
                            0,
                            2.5,
                            1.5,
                            2,
                            3,
                            whole,
                            whole / 2,
                            2 * whole,
                            wm_real(field, 1ULL << mantissa),
                            0x1p31,
                            0x1p32,
                            0x1p63,
                            0x1p64,
                            G_PI,
                            INFINITY};
    if (index / 4 >= G_N_ELEMENTS(edges))
        return false;
    wm_u64 bits = real_bits(field, edges[index / 4]), ordinal = wm_ordinal(field, bits);
    const wm_u64 around[] = {bits, bits | wm_sign_bit(field), wm_from_ordinal(field, ordinal - 1),
                             wm_from_ordinal(field, ordinal + 1)};
    field_set_bits(field, value, around[index % 4]);
    return true;
}

/* Small values of both signs, then the neighbours of each power of two at which a word or its sign ends. */
static bool integer_edge(WmField field, guint index, guint8 *value) {
    static const long small[] = {0, -1, 1, 2, -2, 3, 7, 10};
    guint bits = 8U * field.size, step = (index - (guint)G_N_ELEMENTS(small)) / 3;
    mpz_t number;
    mpz_init(number);
    bool exists = true;
    if (index < G_N_ELEMENTS(small)) {
        mpz_set_si(number, small[index]);
    } else {
        guint power = step == 0 ? bits - 1 : (8U << MIN((step - 1) / 2, 16)) - step % 2;
        exists = step == 0 || power < bits - 1;
        mpz_setbit(number, MIN(power, bits));
        mpz_add_ui(number, number, (index - G_N_ELEMENTS(small)) % 3);
        mpz_sub_ui(number, number, 1);
    }
    field_set_number(field, value, number);
    mpz_clear(number);
    return exists;
}

/* An operand's edges: each in turn in all its fields, and the ends of its range. */
static GArray *operand_edges(const WmType *type, const Range *range) {
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(Value));
    if (range->bounded)
        g_array_append_vals(edges, (Value[]){range->low, range->high}, 2);
    for (guint index = 0;; index++) {
        Value value = {0};
        bool exists = false;
        for (const WmField *field = type->field; field < type->field + type->fields; field++) {
            exists |= (wm_is_floating(field->kind) ? real_edge : integer_edge)(*field, index, value.bytes);
            range_wrap(range, *field, value.bytes);
        }
        if (!exists)
            return edges;
        g_array_append_val(edges, value);
    }
}

/* Crosses the first `depth` edges of every operand, for growing depths, so that a limit cuts the rarest. */
GByteArray *inputs_edges(const WmSignature *types, const Domain *domain, guint limit) {
    GByteArray *rows = g_byte_array_new();
    g_autoptr(GPtrArray) edges = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    guint longest = 0;
    for (guint i = 0; i < types->operands; i++) {
        GArray *own = operand_edges(&types->operand[i], &domain->range[i]);
        longest = MAX(longest, own->len);
        g_ptr_array_add(edges, own);
    }
    for (guint depth = 1; depth <= longest && limit > 0; depth++) {
        for (guint n = 0; n < (guint)pow(depth, types->operands) && limit > 0; n++) {
            guint choice[WM_MAX_OPERANDS] = {0}, deepest = 0;
            for (guint i = 0, rest = n; i < types->operands; i++, rest /= depth) {
                choice[i] = rest % depth;
                deepest = MAX(deepest, choice[i]);
            }
            if (deepest + 1 < depth)
                continue;
            guint8 *row = rows_append(rows, row_size(types));
            for (guint i = 0; i < types->operands; i++) {
                const GArray *own = edges->pdata[i];
                memcpy(row + row_offset(types, i), &g_array_index(own, Value, choice[i] % own->len),
                       types->operand[i].size);
            }
            limit--;
        }
    }
    return rows;
}

static void uniform(GRand *random, const Range *range, WmField field, guint8 *value) {
    random_bytes(random, value + field.offset, field.size);
    if (wm_is_floating(field.kind) && range->bounded) {
        double most = wm_real(field, wm_infinity(field) - 1), share = g_rand_double(random);
        double low = fmax(wm_real(field, field_bits(field, range->low.bytes)), -most);
        double high = fmin(wm_real(field, field_bits(field, range->high.bytes)), most);
        field_set_bits(field, value, real_bits(field, low * (1 - share) + high * share));
    } else if (range->bounded && field.size <= sizeof(wm_u64)) {
        const wm_u64 first = range_first(range, field), high = g_rand_int(random), low = g_rand_int(random);
        const unsigned __int128 count = (unsigned __int128)(range_last(range, field) - first) + 1;
        field_set_bits(field, value,
                       wm_from_ordinal(field, first + (wm_u64)((high << 32 | low) * count >> 64)));
    }
}

/* Chooses b so that a + b, a - b, or either half of a * b is a hostile pattern, or a / b is nearly whole. A
 * carry that random operands meet once in 2^64 needs just such a result. */
static void relate_integers(GRand *random, WmField field, guint8 *a_value, guint8 *b_value) {
    mp_bitcnt_t bits = 8UL * field.size;
    mpz_t a, b, target;
    mpz_inits(a, b, target, NULL);
    field_number(a, field, a_value);
    field_number(target, field, b_value);
    switch (pick(random, 6)) {
    case 0: mpz_sub(b, target, a); break;
    case 1: mpz_sub(b, a, target); break;
    case 2: pick(random, 2) ? mpz_set(b, a) : mpz_com(b, a); break;
    case 3:
        mpz_setbit(a, 0);
        mpz_setbit(b, bits);
        mpz_invert(b, a, b);
        mpz_mul(b, b, target);
        break;
    case 4:
        mpz_setbit(a, bits - 1);
        mpz_mul_2exp(target, target, bits);
        (pick(random, 2) ? mpz_cdiv_q : mpz_fdiv_q)(b, target, a);
        break;
    default:
        mpz_fdiv_q_2exp(b, target, pick(random, (guint)bits));
        mpz_add_ui(b, b, 1);
        mpz_fdiv_r(target, a, b);
        mpz_sub(a, a, target);
        mpz_sub_ui(a, a, pick(random, 2));
    }
    field_set_number(field, a_value, a);
    field_set_number(field, b_value, b);
    mpz_clears(a, b, target, NULL);
}

typedef void (*Generator)(GRand *random, const Range *range, WmField field, guint8 *value);

static void wrap(G_GNUC_UNUSED GRand *random, const Range *range, WmField field, guint8 *value) {
    range_wrap(range, field, value);
}

static void fill_row(GRand *random, const WmSignature *types, const Domain *domain, Generator generator,
                     guint8 *row) {
    for (guint i = 0; i < types->operands; i++)
        for (guint f = 0; f < types->operand[i].fields; f++)
            generator(random, &domain->range[i], types->operand[i].field[f], row + row_offset(types, i));
}

GByteArray *inputs_hostile(const WmSignature *types, const Domain *domain, guint32 seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GByteArray *rows = inputs_edges(types, domain, EDGE_ROWS);
    g_autoptr(GBytes) plan = hostile_plan(types, domain, NULL);
    g_autoptr(GByteArray) drawn = hostile_rows(g_bytes_get_data(plan, NULL), seed, RANDOM_ROWS);
    for (guint8 *row = drawn->data; row < drawn->data + drawn->len; row += row_size(types)) {
        guint a = pick(random, types->operands),
              b = (a + 1 + pick(random, MAX(types->operands - 1U, 1))) % types->operands;
        const WmType *type = &types->operand[a];
        if (a == b || !type_equal(type, &types->operand[b]) || pick(random, 2))
            continue;
        for (const WmField *field = type->field; field < type->field + type->fields; field++)
            if (!wm_is_floating(field->kind))
                relate_integers(random, *field, row + row_offset(types, a), row + row_offset(types, b));
        fill_row(random, types, domain, wrap, row);
    }
    return g_byte_array_append(rows, drawn->data, drawn->len);
}

typedef struct {
    const WmSignature *types;
    const Domain *domain;
    guint fixed;
    guint32 seed;
    guint8 *rows;
} Drawing;

static void draw(guint part, gpointer context) {
    const Drawing *all = context;
    const WmSignature *types = all->types;
    const gsize size = row_size(types);
    g_autoptr(GRand) random = g_rand_new_with_seed(all->seed + part * 0x9e3779b9);
    guint8 *row = all->rows + part * size * WM_TIMED_ROWS;
    for (guint n = 0; n < WM_TIMED_ROWS; n++, row += size) {
        fill_row(random, types, all->domain, uniform, row);
        fill_row(random, types, all->domain, wrap, row);
        for (guint i = 0; i < types->operands; i++)
            if (all->fixed >> i & 1)
                memmove(row + row_offset(types, i), all->rows + row_offset(types, i), types->operand[i].size);
    }
}

static void draw_next(guint part, gpointer context) { draw(part + 1, context); }

GByteArray *inputs_drawn(const WmSignature *types, const Domain *domain, guint fixed, guint32 seed,
                         guint count) {
    Drawing all = {types, domain, fixed, seed, g_malloc0(count * row_size(types))};
    draw(0, &all);
    parallel_for(count / WM_TIMED_ROWS - 1, draw_next, &all);
    return g_byte_array_new_take(all.rows, count * row_size(types));
}
