#include "values/inputs.h"

#include <math.h>
#include <string.h>

enum { EDGE_ROWS = 8192, RANDOM_ROWS = 24576 };

static guint pick(GRand *random, guint count) { return (guint)g_rand_int_range(random, 0, (gint32)count); }

static wm_u64 random_word(GRand *random) {
    wm_u64 high = g_rand_int(random);
    return high << 32 | g_rand_int(random);
}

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

static guint8 *append_row(GByteArray *rows, gsize size) {
    g_byte_array_set_size(rows, rows->len + (guint)size);
    return memset(rows->data + rows->len - size, 0, size);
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
            guint8 *row = append_row(rows, row_size(types));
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

static void hostile_limbs(GRand *random, guint8 *bytes, guint size) {
    static const guint widths[] = {1, 2, 4, 4, 4, 8, 8};
    guint width = widths[pick(random, G_N_ELEMENTS(widths))];
    for (guint at = 0; at < size; at += width) {
        wm_u64 top = 1ULL << (8 * MIN(width, size - at) - 1);
        const wm_u64 limbs[] = {
            0, 0, 0, ~0ULL, ~0ULL, ~0ULL, 1, ~1ULL, top, top - 1, random_word(random), random_word(random)};
        memcpy(bytes + at, &limbs[pick(random, G_N_ELEMENTS(limbs))], MIN(width, size - at));
    }
}

static void hostile_runs(GRand *random, guint8 *bytes, guint size) {
    memset(bytes, pick(random, 2) ? 0xff : 0, size);
    for (guint flips = 1 + pick(random, 4); flips > 0; flips--) {
        guint below = pick(random, 8 * size);
        for (guint i = 0; i < below / 8; i++)
            bytes[i] ^= 0xff;
        bytes[below / 8] ^= (guint8)((1U << below % 8) - 1);
    }
}

static void hostile_bytes(GRand *random, guint8 *bytes, guint size) {
    guint style = pick(random, 8);
    (style < 4 ? hostile_limbs : style < 6 ? hostile_runs : random_bytes)(random, bytes, size);
    if (pick(random, 8) == 0) {
        guint kept = 1 + pick(random, size);
        memset(bytes + kept, pick(random, 4) ? 0 : 0xff, size - kept);
    }
}

static wm_u64 nudged(GRand *random, WmField field, wm_u64 bits) {
    return wm_from_ordinal(field, wm_ordinal(field, bits) + pick(random, 3) - 1);
}

static void uniform(GRand *random, const Range *range, WmField field, guint8 *value) {
    random_bytes(random, value + field.offset, field.size);
    if (wm_is_floating(field.kind) && range->bounded) {
        double most = wm_real(field, wm_infinity(field) - 1), share = g_rand_double(random);
        double low = fmax(wm_real(field, field_bits(field, range->low.bytes)), -most);
        double high = fmin(wm_real(field, field_bits(field, range->high.bytes)), most);
        field_set_bits(field, value, real_bits(field, low * (1 - share) + high * share));
    }
}

static void hostile_real(GRand *random, const Range *range, WmField field, guint8 *value) {
    guint mantissa = wm_mantissa_bits(field.kind);
    wm_u64 sign = pick(random, 2) ? wm_sign_bit(field) : 0;
    hostile_bytes(random, value + field.offset, field.size);
    wm_u64 fraction = field_bits(field, value) & ((1ULL << mantissa) - 1);
    switch (pick(random, 5)) {
    case 0: { /* at or beside a tie, or an integer */
        double halves = (double)(random_word(random) >> (63 - pick(random, mantissa + 1)));
        field_set_bits(field, value, nudged(random, field, sign | real_bits(field, halves / 2)));
        break;
    }
    case 1: /* a hostile fraction, at a size where integers and fractions meet */
        field_set_bits(field, value,
                       sign | real_bits(field, ldexp(1, (int)pick(random, mantissa + 8) - 4)) | fraction);
        break;
    case 2: uniform(random, range, field, value); break;
    default: break;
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

static void relate(GRand *random, const WmType *type, guint8 *a, guint8 *b) {
    for (const WmField *field = type->field; field < type->field + type->fields; field++) {
        wm_u64 cancelling = pick(random, 2) && field->size <= 8 ? wm_sign_bit(*field) : 0;
        if (wm_is_floating(field->kind))
            field_set_bits(*field, b, nudged(random, *field, field_bits(*field, a) ^ cancelling));
        else
            relate_integers(random, *field, a, b);
    }
}

typedef void (*Generator)(GRand *random, const Range *range, WmField field, guint8 *value);

static void hostile(GRand *random, const Range *range, WmField field, guint8 *value) {
    if (wm_is_floating(field.kind))
        hostile_real(random, range, field, value);
    else
        hostile_bytes(random, value + field.offset, field.size);
}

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
    for (guint n = 0; n < RANDOM_ROWS; n++) {
        guint8 *row = append_row(rows, row_size(types));
        fill_row(random, types, domain, n % 8 ? hostile : uniform, row);
        guint a = pick(random, types->operands),
              b = (a + 1 + pick(random, MAX(types->operands - 1U, 1))) % types->operands;
        if (a != b && type_equal(&types->operand[a], &types->operand[b]) && pick(random, 2))
            relate(random, &types->operand[a], row + row_offset(types, a), row + row_offset(types, b));
        fill_row(random, types, domain, wrap, row);
    }
    return rows;
}

GByteArray *inputs_timed(const WmSignature *types, const Domain *domain, guint fixed, guint32 seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GByteArray *rows = g_byte_array_new();
    for (guint n = 0; n < WM_TIMED_ROWS; n++) {
        guint8 *row = append_row(rows, row_size(types));
        fill_row(random, types, domain, uniform, row);
        fill_row(random, types, domain, wrap, row);
        for (guint i = 0; i < types->operands; i++)
            if (fixed >> i & 1)
                memmove(row + row_offset(types, i), rows->data + row_offset(types, i), types->operand[i].size);
    }
    return rows;
}
