/* A command line, a word to a line, up to where compiling would start. The first word is a CommandId's bit. */
#include "catalog/axes.h"
#include "cli/order.h"
#include "targets.h"

/* The values of --set are read against a benchmark, of which only the kind matters here. */
static bool check_settings(const GPtrArray *set, bool memory) {
    Note variant = {.key = "variant", .owner = "f", .number = 1, .signature.is_memory = memory};
    g_autoptr(GPtrArray) notes = g_ptr_array_new(), known = g_ptr_array_new();
    g_ptr_array_add(notes, &variant);
    const Benchmark benchmark = {.notes = notes};
    g_autoptr(GPtrArray) axes = axes_launched(&benchmark, set, known, NULL);
    for (guint point = 0; point < MIN(axes_points(axes), 16); point++) {
        GError *error = NULL;
        WmParams params = {0};
        Placement placement = {0};
        if (!check_verdict(axes_point(axes, point, &params, &error) &&
                               placement_read(&placement, &params, &benchmark, &error),
                           &error))
            return false;
        g_assert_cmpuint(placement.warps, <=, 32);
        g_assert_true(placement.contention.spread.lanes >= 1 && placement.contention.spread.lanes <= WM_WARP);
    }
    return true;
}

static bool check_order(Options *options) {
    /* It stands in for the catalog, which would take most of the time to read. */
    if (!g_file_test("own.cu", G_FILE_TEST_EXISTS))
        g_assert_true(write_file("own.cu", "WM_VARIANT(f)\n", -1, NULL));
    if (!options->operands && !options->expressions)
        options->operands = g_strsplit("own.cu", " ", 0);
    g_auto(Order) order = {0};
    GError *error = NULL;
    int device = 0;
    bool read = device_read(options, &device, &error) && order_read(&order, GOAL_VERIFY, options, &error);
    check_verdict(read, &error);
    if (!read)
        return false;
    g_assert_cmpuint(order.sources->len, >, 0);
    g_assert_cmpint(device, >=, ALL_DEVICES);
    g_assert_true(order.timeout_seconds > 0 && isfinite(order.timeout_seconds));
    return check_settings(order.set, false) && check_settings(order.set, true);
}

gboolean fuzz_arguments(const char *text) {
    g_auto(GStrv) words = g_strsplit(text, "\n", 0);
    /* GOption answers a call for help by exiting. */
    if (!g_ascii_isdigit(*text) || strstr(text, "--help") || g_strv_contains((const char *const *)words, "-h"))
        return FALSE;
    const Command command = {"fuzzed", "[WHAT...]", "", 1 << g_ascii_digit_value(*text)};
    g_auto(Options) options = {0};
    GError *error = NULL;
    return check_verdict(options_parse(&options, &command, words, &error), &error) && check_order(&options);
}
