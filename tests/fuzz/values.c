/* One text, read as a value of every type, as a domain, and as a tolerance. */
#include "targets.h"
#include "values/inputs.h"

#define SCALAR(kind, size)                                                                                     \
    {                                                                                                          \
        size, MIN(size, 8), 1, 0, {                                                                            \
            { kind, 0, size }                                                                                  \
        }                                                                                                      \
    }

static const WmType TYPES[] = {SCALAR(WM_BOOL, 1),
                               SCALAR(WM_SIGNED, 1),
                               SCALAR(WM_UNSIGNED, 4),
                               SCALAR(WM_SIGNED, 8),
                               SCALAR(WM_SIGNED, 16),
                               SCALAR(WM_UNSIGNED, 256),
                               SCALAR(WM_HALF, 2),
                               SCALAR(WM_BFLOAT16, 2),
                               SCALAR(WM_FLOAT, 4),
                               SCALAR(WM_DOUBLE, 8),
                               {8, 4, 2, 0, {{WM_SIGNED, 0, 2}, {WM_FLOAT, 4, 4}}}};

/* What is shown for a value reads back as that value. */
static bool check_value(const WmType *type, const char *text) {
    GError *error = NULL;
    Value value = {0}, again = {0};
    if (!check_verdict(value_parse(type, text, value.bytes, &error), &error))
        return false;
    g_assert_true(type->field[0].kind != WM_BOOL || value.bytes[0] <= 1);
    g_autofree char *shown = value_format(type, value.bytes);
    g_assert_true(value_parse(type, shown, again.bytes, NULL));
    g_assert_true(value_agrees(type, again.bytes, value.bytes, (WmTolerance){0}));
    return true;
}

/* The inputs made for a domain lie in it. */
static bool check_domain(const WmType *type, const char *text) {
    const Signature signature = {{.operands = 2, .operand = {*type, *type}}, {"x", "y"}};
    GError *error = NULL;
    Domain domain = {0};
    if (!check_verdict(domain_parse(&domain, &signature, text, &error), &error))
        return false;
    g_autofree char *shown = domain_format(&domain, &signature);
    g_assert_nonnull(strstr(shown, ".."));
    g_autoptr(GByteArray) rows = inputs_edges(&signature.types, &domain, 64);
    for (gsize at = 0; at < rows->len; at += row_size(&signature.types))
        g_assert_true(domain_holds(&domain, &signature.types, rows->data + at));
    return true;
}

static bool check_tolerance(const char *text) {
    GError *error = NULL;
    WmTolerance bound = {0};
    if (!check_verdict(tolerance_parse(text, &bound, &error), &error))
        return false;
    g_assert_nonnull(strpbrk(text, "0123456789"));
    const double parts[] = {bound.ulps, bound.absolute, bound.relative};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        g_assert_true(parts[i] >= 0 && isfinite(parts[i]));
    return true;
}

gboolean fuzz_values(const char *text) {
    int taken = check_tolerance(text);
    for (const WmType *type = TYPES; type < TYPES + G_N_ELEMENTS(TYPES); type++)
        taken += check_value(type, text) + check_domain(type, text);
    return taken > 0;
}
