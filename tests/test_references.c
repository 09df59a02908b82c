/* The catalog's CPU references, on values that people have got wrong. */
#include "base/library.h"
#include "kinds/approximation/abi.h"
#include "support.h"
#include "warpmark_reference.h"

#include <fenv.h>

typedef unsigned __int128 u128;

static struct {
    void (*carry_add)(u128 *, const u128 *, const u128 *, const WmParams *);
    void (*multiply_product64)(u128 *, const guint64 *, const guint64 *, const WmParams *);
    void (*multiply_montgomery)(u128 *, const u128 *, const u128 *, const u128 *, const WmParams *);
    void (*rounding_roundf)(float *, const float *);
    void (*rounding_rintf)(float *, const float *);
    void (*rounding_fma)(float *, const float *, const float *, const float *, const WmParams *);
    void (*rounding_divide)(double *, const double *, const double *, const WmParams *);
    void (*fastmath_rsqrt)(double *, const float *);
    void (*fastmath_sin)(double *, const float *);
    void (*atomics_add)(float *, const float *, const float *, const WmParams *);
    void (*atomics_operation)(guint32 *, const guint32 *, const guint32 *, const WmParams *);
} references;

static u128 sum(const char *op, u128 a, u128 b) {
    WmParams params = {2, {{"op"}, {"bits", "128"}}};
    COPY_TEXT(params.param[0].value, op);
    references.carry_add(&a, &a, &b, &params);
    return a;
}

static u128 product(const char *part, gint64 a, gint64 b) {
    WmParams params = {1, {{"part"}}};
    u128 result = 0;
    COPY_TEXT(params.param[0].value, part);
    references.multiply_product64(&result, (guint64 *)&a, (guint64 *)&b, &params);
    return result;
}

static void test_integers(void) {
    g_assert_true(sum("Add", 0xffffffff, 1) >> 32 == 1);
    g_assert_true(sum("Add", G_MAXUINT64, G_MAXUINT64) == ((u128)1 << 65) - 2);
    g_assert_true(sum("Sub", 0, 1) == ~(u128)0);
    g_assert_true(product("Full", -1, -1) == ((u128)0xfffffffffffffffe << 64) + 1);
    g_assert_true(product("SignedFull", -1, -1) == 1);
    g_assert_true(product("SignedFull", 0, -1) == 0);
    g_assert_true(product("SignedHigh", -1, 1) == G_MAXUINT64);
    g_assert_true(product("High", -1, 2) == 1);
    g_assert_true(product("Low", -1, 2) == G_MAXUINT64 - 1);

    /* 2^128 is 2 modulo 2^127 - 1, so the product is halved. */
    u128 result = 0;
    references.multiply_montgomery(&result, &(u128){6}, &(u128){7}, &(u128){((u128)1 << 127) - 1},
                                   &(WmParams){1, {{"bits", "128"}}});
    g_assert_true(result == 21);
}

static void test_rounding(void) {
    const float cases[][3] = {
        {0.49999997F, 0, 0}, {8388609, 8388609, 8388609},      {-0.5F, -1, -0.0F}, {2.5F, 3, 2}, {0.5F, 1, 0},
        {1.5F, 2, 2},        {-INFINITY, -INFINITY, -INFINITY}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        float results[2];
        references.rounding_roundf(&results[0], cases[i]);
        references.rounding_rintf(&results[1], cases[i]);
        for (int r = 0; r < 2; r++)
            g_assert_true(results[r] == cases[i][r + 1] && !signbit(results[r]) == !signbit(cases[i][r + 1]));
    }
}

/* This machine's own floating point is a second opinion on MPFR's subnormals, overflow and signed zeros. */
static void test_directed(void) {
    static const struct {
        const char *name;
        int direction;
    } MODES[] = {{"rn", FE_TONEAREST}, {"rz", FE_TOWARDZERO}, {"ru", FE_UPWARD}, {"rd", FE_DOWNWARD}};
    static const float FLOATS[] = {0,
                                   -0.0F,
                                   1,
                                   -1,
                                   3,
                                   0.5F,
                                   0x1p-149F,
                                   -0x3p-149F,
                                   0x1.000002p-126F,
                                   0x1p-24F,
                                   -0x1.fffffep127F,
                                   0x1.000002p0F,
                                   INFINITY};
    static const double DOUBLES[] = {
        1, -3, 2, 0x3p-1074, -0x1p-1074, 0x1.fffffffffffffp1023, 0.1, 0x1.0000000000001p-1022};
    const gsize n = G_N_ELEMENTS(FLOATS), m = G_N_ELEMENTS(DOUBLES);
    for (gsize mode = 0; mode < G_N_ELEMENTS(MODES); mode++)
        for (gsize i = 0; i < n * n * n; i++) {
            WmParams params = {2, {{"mode"}, {"type", "float"}}};
            COPY_TEXT(params.param[0].value, MODES[mode].name);
            const float *a = &FLOATS[i % n], *b = &FLOATS[i / n % n], *c = &FLOATS[i / n / n];
            const double *x = &DOUBLES[i % m], *y = &DOUBLES[i / m % m];
            float fused = 0;
            double quotient = 0;
            references.rounding_fma(&fused, a, b, c, &params);
            COPY_TEXT(params.param[1].value, "double");
            references.rounding_divide(&quotient, x, y, &params);
            fesetround(MODES[mode].direction);
            volatile float want = fmaf(*(const volatile float *)a, *b, *c);
            volatile double want_quotient = *(const volatile double *)x / *y;
            fesetround(FE_TONEAREST);
            g_assert_true(isnan(want) ? isnan(fused) : fused == want && !signbit(fused) == !signbit(want));
            g_assert_true(quotient == want_quotient && !signbit(quotient) == !signbit(want_quotient));
        }
}

static void test_exact_values(void) {
    double exact = 0;
    references.fastmath_rsqrt(&exact, &(float){-0.0F});
    g_assert_cmpfloat(exact, ==, -INFINITY);
    references.fastmath_sin(&exact, &(float){0x1p100F});
    g_assert_cmpfloat_with_epsilon(exact, sin(0x1p100), 1e-15);
}

static void test_deviation(void) {
    const wm_u32 one = 0x3f800000;
    WmDeviation off = {0}, flushed = {0}, lost = {0}, unbounded = {0};
    wm_deviate(&off, one + 3, 1 + 0x1p-25, (WmTolerance){.ulps = 2});
    g_assert_true(off.ulps == 3 && off.absolute == 0x3p-23 - 0x1p-25 && off.share == 1.5);
    wm_deviate(&flushed, 0, 0x5p-149, (WmTolerance){.ulps = 1, .absolute = 0x1p-140});
    g_assert_true(flushed.ulps == 5 && flushed.share < 1);
    wm_deviate(&lost, 0x7fffffff, 1, (WmTolerance){.ulps = 1e9});
    g_assert_true(lost.non_finite && lost.share > 1 && lost.ulps == 0);
    wm_deviate(&unbounded, 0x7fffffff, 1, (WmTolerance){.ulps = INFINITY});
    g_assert_true(unbounded.non_finite && unbounded.share == 0);
}

static guint32 after(const char *op, const char *type, guint32 old, guint32 value) {
    WmParams params = {2, {{"op"}, {"type"}}};
    COPY_TEXT(params.param[0].value, op);
    COPY_TEXT(params.param[1].value, type);
    references.atomics_operation(&old, &old, &value, &params);
    return old;
}

static void test_atomics(void) {
    g_assert_cmpuint(after("Inc", "unsigned", 16, 16), ==, 0);
    g_assert_cmpuint(after("Inc", "unsigned", 20, 16), ==, 0);
    g_assert_cmpuint(after("Dec", "unsigned", 0, 16), ==, 16);
    g_assert_cmpuint(after("Dec", "unsigned", 20, 16), ==, 16);
    g_assert_cmphex(after("Max", "float", 0xbf800000, 0x3f800000), ==, 0x3f800000);
    g_assert_cmphex(after("Max", "float", 0xbf800000, 0x80000000), ==, 0x80000000);
    g_assert_cmphex(after("Min", "int", 1, 0xffffffff), ==, 0xffffffff);
    g_assert_cmphex(after("Min", "unsigned", 1, 0xffffffff), ==, 1);
    g_assert_cmphex(after("Add", "half2", 0x3c000001, 0x3c000001), ==, 0x40000002);
}

static void test_subnormal_atomic(void) {
    float sum = 1;
    references.atomics_add(&sum, &(float){0x1.02p-126F}, &(float){-0x1p-126F},
                           &(WmParams){2, {{"type", "float"}, {"space", "global"}}});
    g_assert_cmpfloat(sum, ==, 0);
    references.atomics_add(&sum, &(float){0x1.02p-126F}, &(float){-0x1p-126F},
                           &(WmParams){2, {{"type", "float"}, {"space", "shared"}}});
    g_assert_cmpfloat(sum, ==, 0x1p-133F);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_autofree char *path = g_build_filename(g_getenv("G_TEST_BUILDDIR"), "references.so", NULL);
#define ENTRY(function) SYMBOL(references, function)
    g_assert_true(library_load(
        path,
        (Symbol[]){ENTRY(carry_add) ENTRY(multiply_product64) ENTRY(multiply_montgomery) ENTRY(rounding_roundf)
                       ENTRY(rounding_rintf) ENTRY(atomics_add) ENTRY(rounding_fma) ENTRY(rounding_divide)
                           ENTRY(fastmath_rsqrt) ENTRY(fastmath_sin) ENTRY(atomics_operation){0}},
        NULL));
    g_test_add_func("/references/integers", test_integers);
    g_test_add_func("/references/atomics", test_atomics);
    g_test_add_func("/references/rounding", test_rounding);
    g_test_add_func("/references/directed", test_directed);
    g_test_add_func("/references/exact-values", test_exact_values);
    g_test_add_func("/accuracy/deviation", test_deviation);
    g_test_add_func("/references/subnormal-atomic", test_subnormal_atomic);
    return support_run();
}
