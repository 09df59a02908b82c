/* A command line, a word to a line, up to where compiling would start. The first word is a CommandId's bit. */
#include "cli/request.h"
#include "targets.h"

#include <math.h>

/* The PTX of a WM_VARIANT on unsigned numbers. */
static char *variant_ptx(bool takes_pointer) {
    const WmType word = {4, 4, 1, 0, {{WM_UNSIGNED, 0, 4}}};
    const struct {
        double number;
        wm_u32 line;
        wm_u16 holds, detail_size;
        WmSignature detail;
        char text[20];
    } statement = {0,
                   1,
                   true,
                   sizeof(WmSignature),
                   {2, takes_pointer, takes_pointer, word, {word, word}},
                   "WM_VARIANT\0f\0\0f.cu"};
    g_autofree guint8 *bytes = g_memdup2(&statement, sizeof statement);
    GString *ptx = g_string_new(NULL);
    g_string_printf(ptx, ".b8 wm_statement_[%zu] = ", sizeof statement);
    for (gsize i = 0; i < sizeof statement; i++)
        g_string_append_printf(ptx, "%s%u", i ? ", " : "{", bytes[i]);
    return g_string_free(g_string_append(ptx, "};\n"), FALSE);
}

/* The values of --set are read against a benchmark, of which only the kind matters here. */
static const Benchmark *stand_in(bool takes_pointer) {
    static const Build build;
    static Benchmark *benchmarks[2];
    Benchmark **benchmark = &benchmarks[takes_pointer];
    if (!*benchmark) {
        g_autofree char *ptx = variant_ptx(takes_pointer);
        *benchmark = benchmark_new(source_new("f", "f.cu", "", NULL), &build);
        g_assert_true(benchmark_describe(*benchmark, ptx, &(Overrides){0}, NULL));
    }
    return *benchmark;
}

static bool check_settings(const GPtrArray *set, const Benchmark *benchmark) {
    const ParamSpec *specs = benchmark->kind->results->params;
    g_autoptr(GPtrArray) known = g_ptr_array_new(), axes = axes_launched(benchmark, set, known);
    for (guint point = 0; point < MIN(axes_points(axes), 16); point++) {
        GError *error = NULL;
        WmParams params = {0};
        Case *c = axes_point(axes, point, &params, &error)
                      ? case_new(benchmark, benchmark->variants->pdata[0], &params, &error)
                      : NULL;
        check_verdict(c != NULL, &error);
        if (!c)
            return false;
        for (guint i = 0; specs[i].name; i++)
            g_assert_cmpuint(c->launch[i], <=,
                             specs[i].most ? specs[i].most : g_strv_length((char **)specs[i].words) - 1);
        case_free(c);
    }
    return true;
}

static bool check_request(Options *options) {
    /* It stands in for the catalog, which would take most of the time to read. */
    if (!g_file_test("own.cu", G_FILE_TEST_EXISTS))
        g_assert_true(write_file("own.cu", "WM_VARIANT(f)\n", -1, NULL));
    if (!options->operands && !options->expressions)
        options->operands = g_strsplit("own.cu", " ", 0);
    g_autoptr(Workers) workers = workers_new();
    g_auto(Request) request = {0};
    GError *error = NULL;
    int device = 0;
    bool read =
        device_read(options, &device, &error) && request_read(&request, GOAL_VERIFY, options, workers, &error);
    check_verdict(read, &error);
    if (!read)
        return false;
    g_assert_cmpuint(request.sources->len, >, 0);
    g_assert_cmpint(device, >=, ALL_DEVICES);
    g_assert_true(request.settings.timeout_seconds > 0 && isfinite(request.settings.timeout_seconds));
    return check_settings(request.set, stand_in(false)) && check_settings(request.set, stand_in(true));
}

gboolean fuzz_arguments(const char *text) {
    g_auto(GStrv) words = g_strsplit(text, "\n", 0);
    /* GOption answers a call for help by exiting. */
    if (!g_ascii_isdigit(*text) || strstr(text, "--help") || g_strv_contains((const char *const *)words, "-h"))
        return FALSE;
    const Command command = {"fuzzed", "[WHAT...]", "", 1 << g_ascii_digit_value(*text)};
    g_auto(Options) options = {0};
    GError *error = NULL;
    return check_verdict(options_parse(&options, &command, words, &error), &error) && check_request(&options);
}
