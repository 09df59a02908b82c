/* Values, domains, statistics and serial histories. */
#include "base/stats.h"
#include "kinds/atomic/abi.h"
#include "kinds/atomic/history.h"
#include "support.h"
#include "values/domain.h"

#define SCALAR(kind, size) ((WmType){size, size, 1, 0, {{kind, 0, size}}})
#define FLOAT SCALAR(WM_FLOAT, 4)

static void test_statistics(void) {
    g_assert_cmpfloat(stats_median((double[]){9, 1, 5, 1000, 3}, 5), ==, 5);
    g_assert_cmpfloat(stats_median((double[]){4, 1, 3, 2}, 4), ==, 2.5);
    g_assert_cmpfloat(stats_median((double[]){7}, 1), ==, 7);
    g_assert_true(isnan(stats_median(NULL, 0)));
    assert_near(stats_spread((double[]){100, 99, 5000, 101, 0}, 5), 0.01, 1e-12);
    g_assert_cmpfloat(stats_spread((double[]){2, 2, 2}, 3), ==, 0);
}

static void test_spellings(void) {
    const struct {
        WmType type;
        const char *typed, *shown;
    } cases[] = {
        {FLOAT, "0.49999997f", "0.49999997"},
        {FLOAT, "8388609", "8388609"},
        {FLOAT, "-0", "-0"},
        {FLOAT, "0x1p-149", "1e-45"},
        {FLOAT, "-2^10", "-1024"},
        {FLOAT, "-inf", "-inf"},
        {FLOAT, "nan", "nan"},
        {SCALAR(WM_DOUBLE, 8), "0.1", "0.1"},
        {SCALAR(WM_HALF, 2), "65504", "65504"},
        {SCALAR(WM_HALF, 2), "2049", "2048"},
        {SCALAR(WM_HALF, 2), "6e-8", "6e-08"},
        {SCALAR(WM_BFLOAT16, 2), "3.14159", "3.14"},
        {SCALAR(WM_SIGNED, 1), "-128", "-128"},
        {SCALAR(WM_SIGNED, 4), "0xFFFFFFFF", "-1"},
        {SCALAR(WM_UNSIGNED, 4), "010", "10"},
        {SCALAR(WM_UNSIGNED, 8), "2^64 - 1", "0xffffffffffffffff"},
        {SCALAR(WM_UNSIGNED, 8), "1e6", "1000000"},
        {SCALAR(WM_UNSIGNED, 8), "5ULL", "5"},
        {SCALAR(WM_SIGNED, 16), "-2^100", "-0x10000000000000000000000000"},
        {{8, 4, 2, 0, {{WM_SIGNED, 0, 2}, {WM_FLOAT, 4, 4}}}, "{ -3,1.5 }", "{-3, 1.5}"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        Value value = {0};
        g_assert_true(value_parse(&cases[i].type, cases[i].typed, value.bytes, NULL));
        g_autofree char *shown = value_format(&cases[i].type, value.bytes);
        g_assert_cmpstr(shown, ==, cases[i].shown);
    }
}

static void test_refusals(void) {
    const struct {
        WmType type;
        const char *typed;
    } cases[] = {{FLOAT, ""},
                 {FLOAT, "1,5"},
                 {FLOAT, "1e39"},
                 {SCALAR(WM_HALF, 2), "70000"},
                 {SCALAR(WM_SIGNED, 1), "128"},
                 {SCALAR(WM_SIGNED, 1), "-129"},
                 {SCALAR(WM_UNSIGNED, 4), "2^32"},
                 {SCALAR(WM_UNSIGNED, 4), "1.5"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_false(value_parse(&cases[i].type, cases[i].typed, (Value){0}.bytes, NULL));
}

/* The hand-written float codec against the C compiler's. */
static void test_float_codec(void) {
    WmField field = FLOAT.field[0];
    for (int i = 0; i < 100000; i++) {
        guint32 bits = (guint32)g_test_rand_int(), rounded = 0;
        float real = 0;
        memcpy(&real, &bits, sizeof real);
        g_assert_cmpuint(wm_from_ordinal(field, wm_ordinal(field, bits)), ==, bits);
        if (isnan(real))
            continue;
        g_assert_cmpfloat(wm_real(field, bits), ==, real);
        double between = real * g_test_rand_double_range(0.5, 2);
        real = (float)between;
        memcpy(&rounded, &real, sizeof real);
        g_assert_cmpuint(real_bits(field, between), ==, rounded);
    }
}

static bool agree(float got, float want, const char *bound) {
    WmTolerance tolerance = {0};
    g_assert_true(!bound || tolerance_parse(bound, &tolerance, NULL));
    return value_agrees(&FLOAT, (const guint8 *)&got, (const guint8 *)&want, tolerance);
}

static void test_agreement(void) {
    g_assert_false(agree(0.0F, -0.0F, NULL));
    g_assert_true(agree(NAN, -nanf("5"), NULL));
    g_assert_false(agree(NAN, 1, "1e30 absolute or 1e30 ulp"));
    g_assert_false(agree(1 + 0x1p-23F, 1, NULL));
    g_assert_true(agree(1 + 0x2p-23F, 1, "2 ulp"));
    g_assert_false(agree(1 + 0x3p-23F, 1, "2 ulp"));
    g_assert_true(agree(0x1p-149F, -0x1p-149F, "2 ulp"));
    g_assert_true(agree(1e-7F, -1e-7F, "1e-6 absolute"));
    g_assert_true(agree(1001, 1000, "0.001 relative"));
    g_assert_false(agree(1002, 1000, "0.001 relative"));
    g_assert_false(agree(3, INFINITY, "0.5 relative"));
    g_assert_false(tolerance_parse("2", &(WmTolerance){0}, NULL));
}

static void test_sweep_covers_the_domain(void) {
    const Signature signature = {{.operands = 2, .operand = {SCALAR(WM_SIGNED, 8), FLOAT}}, {"n", "x"}};
    Domain domain = {0};
    WmSweepRanges sweep = {0};
    g_assert_cmpuint(domain_sweep(&domain, &signature.types, &sweep), ==, 0);
    g_assert_true(domain_parse(&domain, &signature, " n = -2..2 , x=-1e-45..1e-45", NULL));
    g_assert_cmpuint(domain_sweep(&domain, &signature.types, &sweep), ==, 5 * 4);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (wm_u32 index = 0; index < 20; index++) {
        guint8 row[16];
        domain_sweep_row(&sweep, &signature.types, index, row);
        g_assert_true(domain_holds(&domain, &signature.types, row));
        g_assert_true(g_hash_table_add(seen, row_format(&signature, row)));
    }
    g_assert_true(g_hash_table_contains(seen, "n = -2, x = -0"));

    const WmSignature one_float = {.operands = 1, .operand = {FLOAT}};
    g_assert_cmpuint(domain_sweep(&(Domain){0}, &one_float, &sweep), ==, 1ULL << 32);
    wm_u32 last = G_MAXUINT32;
    g_assert_cmphex(wm_sweep_operand(&sweep, 0, FLOAT.field[0], &last), ==, 0x7fffffff);
}

static void test_keys(void) {
    enum { ADDRESSES = 100, THREADS = 100000 };
    double hits[WM_ZIPF + 1][ADDRESSES] = {0}, harmonic = 0, total = THREADS * WM_MEMORY_COPIES;
    for (wm_u32 keys = WM_CYCLIC; keys <= WM_ZIPF; keys++)
        for (wm_u32 n = 0; n < total; n++)
            hits[keys][wm_address((WmSpread){ADDRESSES, 1, keys}, n / WM_MEMORY_COPIES, THREADS,
                                  n % WM_MEMORY_COPIES)]++;
    for (int rank = 1; rank <= ADDRESSES; rank++)
        harmonic += 1.0 / rank;
    for (int key = 0; key < ADDRESSES; key++) {
        g_assert_cmpfloat(hits[WM_CYCLIC][key], ==, total / ADDRESSES);
        assert_near(hits[WM_UNIFORM][key], total / ADDRESSES, 0.05);
        assert_near(hits[WM_ZIPF][key], total / harmonic / (key + 1), 0.1);
    }
    for (wm_u32 thread = 0; thread < 256; thread++)
        g_assert_cmpuint(wm_address((WmSpread){64, 4, WM_CYCLIC}, thread, 256, 3), ==, thread / 4);
}

static void test_histories(void) {
    g_assert_true(history_is_serial((Step[]){{2, 3}, {0, 1}, {1, 2}}, 3, 0, 3));
    g_assert_true(history_is_serial((Step[]){{0, 9}, {9, 9}, {9, 9}}, 3, 0, 9));
    g_assert_true(history_is_serial(NULL, 0, 4, 4));
    /* A lost update, a wrong final value, and a ring of exchanges that never touched the cell. */
    g_assert_false(history_is_serial((Step[]){{0, 1}, {0, 1}, {1, 2}}, 3, 0, 2));
    g_assert_false(history_is_serial((Step[]){{0, 1}, {1, 2}}, 2, 0, 3));
    g_assert_false(history_is_serial((Step[]){{0, 1}, {5, 6}, {6, 5}}, 3, 0, 1));
}

static bool some_order_fits(Step *steps, guint count, guint64 cell, guint64 final) {
    bool fits = count == 0 && cell == final;
    for (guint i = 0; i < count && !fits; i++) {
        Step next = steps[i];
        steps[i] = steps[count - 1];
        fits = next.before == cell && some_order_fits(steps, count - 1, next.after, final);
        steps[i] = next;
    }
    return fits;
}

/* The values differ in their top bits alone, as whole doubles do. */
static void test_histories_against_every_order(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint serial = 0;
    for (guint round = 0; round < 20000; round++) {
        Step steps[7];
        guint count = round % G_N_ELEMENTS(steps);
        for (guint i = 0; i <= count; i++)
            steps[i] = (Step){(guint64)g_rand_int(random) >> 30 << 60, (guint64)g_rand_int(random) >> 30 << 60};
        Step ends = steps[count];
        bool fits = some_order_fits(steps, count, ends.before, ends.after);
        g_assert_cmpint(history_is_serial(steps, count, ends.before, ends.after), ==, fits);
        serial += fits;
    }
    g_assert_cmpuint(serial, >, 500);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/statistics", test_statistics);
    g_test_add_func("/values/spellings", test_spellings);
    g_test_add_func("/values/refusals", test_refusals);
    g_test_add_func("/values/float-codec", test_float_codec);
    g_test_add_func("/values/agreement", test_agreement);
    g_test_add_func("/domain/sweep-covers-it", test_sweep_covers_the_domain);
    g_test_add_func("/keys", test_keys);
    g_test_add_func("/histories/known", test_histories);
    g_test_add_func("/histories/every-order", test_histories_against_every_order);
    return support_run();
}
