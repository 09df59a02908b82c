/* The generator must meet each kind of rare input, under any seed, without being told the value. */
#include "support.h"
#include "values/inputs.h"

#define SCALAR(kind, size) ((WmType){size, 8, 1, 0, {{kind, 0, size}}})

typedef unsigned __int128 u128;
typedef bool (*Condition)(const guint8 *row);

static guint64 word(const guint8 *row, int index) { return field_bits((WmField){.size = 8}, row + 8 * index); }
static guint32 limb(const guint8 *row, int index) {
    return (guint32)field_bits((WmField){.size = 4}, row + 4 * index);
}
static float real(const guint8 *row, int index) {
    return (float)wm_real((WmField){WM_FLOAT, 0, 4}, limb(row, 2 * index));
}

/* No edge value or run of bits: only a constructed partner can make such an operand matter. */
static bool ragged(guint64 x) { return __builtin_popcountll(x ^ x << 1) > 20; }

static bool carries_in_to_full_limbs(const guint8 *row) {
    return limb(row, 0) + limb(row, 4) < limb(row, 0) && (limb(row, 1) & limb(row, 5)) == G_MAXUINT32;
}
static bool carry_ripples_64_bits(const guint8 *row) {
    return limb(row, 0) + limb(row, 4) < limb(row, 0) && (limb(row, 1) ^ limb(row, 5)) == G_MAXUINT32 &&
           (limb(row, 2) ^ limb(row, 6)) == G_MAXUINT32 && ragged(word(row, 1));
}
static bool zero_by_minus_one(const guint8 *row) { return word(row, 0) == 0 && word(row, 1) == G_MAXUINT64; }
static bool low_product_is_all_ones(const guint8 *row) {
    return ragged(word(row, 0)) && word(row, 0) * word(row, 1) == G_MAXUINT64;
}
static bool third_product_limb_is_zero(const guint8 *row) {
    return ragged(word(row, 0)) && ragged(word(row, 1)) &&
           (guint32)((u128)word(row, 0) * word(row, 1) >> 64) == 0;
}
static bool divides_exactly(const guint8 *row) {
    return word(row, 1) >> 40 && word(row, 0) > word(row, 1) && ragged(word(row, 0)) &&
           word(row, 0) % word(row, 1) == 0;
}
static bool just_below_half(const guint8 *row) { return real(row, 0) == 0.49999997F; }
static bool odd_above_2_to_23(const guint8 *row) { return real(row, 0) == 8388609.0F; }
static bool negative_tie(const guint8 *row) { return real(row, 0) == -0.5F; }
static bool large_tie(const guint8 *row) { return real(row, 0) > 1000 && fmodf(real(row, 0), 2) == 0.5F; }
static bool cancels_to_subnormal(const guint8 *row) {
    return isnormal(real(row, 0)) && isnormal(real(row, 1)) &&
           fpclassify(real(row, 0) + real(row, 1)) == FP_SUBNORMAL;
}
static bool negative_and_minus_zero(const guint8 *row) {
    return real(row, 0) == -1 && real(row, 1) == 0 && signbit(real(row, 1));
}

typedef struct {
    const char *name;
    wm_u16 kind, size, operands;
    Condition condition;
} Hunt;

#define HUNT(kind, size, operands, condition)                                                                  \
    { "/inputs/" #condition, kind, size, operands, condition }
static const Hunt HUNTS[] = {
    HUNT(WM_UNSIGNED, 16, 2, carries_in_to_full_limbs),
    HUNT(WM_UNSIGNED, 16, 2, carry_ripples_64_bits),
    HUNT(WM_SIGNED, 8, 2, zero_by_minus_one),
    HUNT(WM_UNSIGNED, 8, 2, low_product_is_all_ones),
    HUNT(WM_UNSIGNED, 8, 2, third_product_limb_is_zero),
    HUNT(WM_UNSIGNED, 8, 2, divides_exactly),
    HUNT(WM_FLOAT, 4, 1, just_below_half),
    HUNT(WM_FLOAT, 4, 1, odd_above_2_to_23),
    HUNT(WM_FLOAT, 4, 1, negative_tie),
    HUNT(WM_FLOAT, 4, 1, large_tie),
    HUNT(WM_FLOAT, 4, 2, cancels_to_subnormal),
    HUNT(WM_FLOAT, 4, 2, negative_and_minus_zero),
};

static void test_hunt(gconstpointer data) {
    const Hunt *hunt = data;
    const WmSignature types = {.operands = hunt->operands,
                               .operand = {SCALAR(hunt->kind, hunt->size), SCALAR(hunt->kind, hunt->size)}};
    for (guint32 seed = 0; seed < 10; seed++) {
        g_autoptr(GByteArray) rows = inputs_hostile(&types, &(Domain){0}, seed);
        bool met = false;
        for (gsize at = 0; at < rows->len && !met; at += row_size(&types))
            met = hunt->condition(rows->data + at);
        g_assert_true(met);
    }
}

static void test_domain_and_seed(void) {
    const Signature signature = {
        {.operands = 4,
         .operand = {SCALAR(WM_SIGNED, 16), SCALAR(WM_SIGNED, 16), SCALAR(WM_HALF, 2), SCALAR(WM_DOUBLE, 8)}},
        {"a", "b", "h", "d"}};
    const WmSignature *types = &signature.types;
    Domain domain = {0};
    g_assert_true(domain_parse(&domain, &signature, "a=-2^70..5, b=3, h=-2..-1, d=1e-3..inf", NULL));
    g_autoptr(GByteArray) rows = inputs_hostile(types, &domain, 1), again = inputs_hostile(types, &domain, 1),
                          other = inputs_hostile(types, &domain, 2);
    g_autoptr(GByteArray) timed = inputs_timed(types, &domain, 1 << 3, 1);
    g_assert_cmpuint(timed->len, >, row_size(types));
    g_assert_true(rows->len == again->len && memcmp(rows->data, again->data, rows->len) == 0);
    g_assert_cmpint(memcmp(rows->data, other->data, rows->len), !=, 0);
    for (gsize at = 0; at < rows->len; at += row_size(types))
        g_assert_true(domain_holds(&domain, types, rows->data + at));
    for (gsize at = 0; at < timed->len; at += row_size(types)) {
        g_assert_true(domain_holds(&domain, types, timed->data + at));
        g_assert_cmphex(word(timed->data + at, 5), ==, word(timed->data, 5));
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(HUNTS); i++)
        g_test_add_data_func(HUNTS[i].name, &HUNTS[i], test_hunt);
    g_test_add_func("/inputs/stay-in-the-domain-and-repeat", test_domain_and_seed);
    return support_run();
}
