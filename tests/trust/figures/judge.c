#include "corpus.h"
#include "figures.h"
#include "report.h"

#include <sys/wait.h>

/* warpmark ends with 1 if a case failed, which the report shows anyway. */
enum { EXIT_BLAMED = 1 };

/* Runs a command in the folder, and saves its standard output. Its time goes into the report. */
static bool run_side(const Options *options, GStrvBuilder *command, const char *saved_as, int tolerated,
                     GString *report, GError **error) {
    g_auto(GStrv) argv = g_strv_builder_end(command);
    g_autofree char *printed = NULL, *name = g_path_get_basename(argv[0]);
    g_autoptr(GTimer) timer = g_timer_new();
    int status = 0;
    if (!g_spawn_sync(options->folder, argv, NULL, G_SPAWN_CLOEXEC_PIPES, NULL, NULL, &printed, NULL, &status,
                      error))
        return false;
    g_string_append_printf(report, "%s took %.1f s\n", name, g_timer_elapsed(timer, NULL));
    if (!WIFEXITED(status) || WEXITSTATUS(status) > tolerated)
        g_string_append_printf(report, "%s failed\n", name);
    return folder_save(options, saved_as, printed, error);
}

/* One after the other, since each needs the whole GPU. */
static bool run_sides(const Options *options, const GPtrArray *subjects, GString *report, GError **error) {
    g_autoptr(GStrvBuilder) plain = g_strv_builder_new(), warpmark = g_strv_builder_new();
    g_strv_builder_add(plain, "./" PLAIN_PROGRAM);
    /* The search for faults is cut short, since the other half of `make trust` tests that. */
    g_strv_builder_add_many(warpmark, options->warpmark, "run", "--no-counters", "--budget", "0.002", "-o",
                            WARPMARK_FIGURES, NULL);
    g_strv_builder_addv(warpmark, (const char **)options->flags);
    const char *last = "";
    EACH (const cJSON, subject, subjects) {
        const char *benchmark = json_text(subject, "benchmark");
        g_autofree char *path = g_strdup_printf(BENCHMARKS "/%s.cu", benchmark);
        if (!g_str_equal(benchmark, last)) {
            g_strv_builder_add(plain, benchmark);
            g_strv_builder_add(warpmark, path);
        }
        last = benchmark;
    }
    folder_forget_figures(options);
    return run_side(options, plain, PLAIN_FIGURES, 0, report, error) &&
           run_side(options, warpmark, WARPMARK_TABLES, EXIT_BLAMED, report, error);
}

static const char *card_of(const cJSON *figures) { return json_text(json_member(figures, "device"), "name"); }

static bool compare_sides(const Options *options, const GPtrArray *subjects, bool whole, GString *report,
                          bool *passed, GError **error) {
    g_autoptr(cJSON) plain = folder_read(options, PLAIN_FIGURES, error),
                     warpmark = plain ? folder_read(options, WARPMARK_FIGURES, error) : NULL;
    if (!warpmark)
        return false;
    if (!g_str_equal(card_of(plain), card_of(warpmark)))
        return FAIL(error, ERROR_INPUT, "the plain program ran on '%s', and warpmark on '%s'", card_of(plain),
                    card_of(warpmark));
    g_autoptr(GArray) comparisons = g_array_new(FALSE, FALSE, sizeof(Comparison));
    EACH (const cJSON, subject, subjects) {
        Comparison comparison = comparison_of(subject, plain, warpmark);
        g_array_append_val(comparisons, comparison);
    }
    Outcome outcome = outcome_of(comparisons, whole);
    *passed = outcome.passed;
    g_string_append_printf(report, "%s\n\n", card_of(plain));
    report_append(report, comparisons, &outcome);
    g_autofree char *table = report_table(comparisons);
    return folder_save(options, TABLE, table, error) && folder_save(options, REPORT, report->str, error);
}

char *judge(const Options *options, bool *passed, GError **error) {
    g_autoptr(cJSON) manifest = folder_read(options, MANIFEST, error);
    if (!manifest)
        return NULL;
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    cJSON *subject = NULL;
    cJSON_ArrayForEach (subject, json_member(manifest, "subjects"))
        if (is_selected(json_text(subject, "name"), options->patterns))
            g_ptr_array_add(subjects, subject);
    if (!subjects->len)
        return FAIL_NULL(error, ERROR_INPUT, "no subject matches: their names are like loops/gcd");

    g_autoptr(GString) report = g_string_new(NULL);
    bool whole = json_flag(manifest, "whole") && !*options->patterns;
    if ((options->saved || run_sides(options, subjects, report, error)) &&
        compare_sides(options, subjects, whole, report, passed, error))
        return g_strdup(report->str);
    if (report->len)
        g_prefix_error(error, "%s", report->str);
    return NULL;
}
