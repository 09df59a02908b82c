#include "base/texts.h"
#include "equivalents.h"
#include "launch.h"
#include "verdict.h"

#include <string.h>

enum { PERCENT_TO_CATCH = 99 };

static const struct {
    const char *column, *heading; /* those with a heading are shown one by one */
} VERDICTS[VERDICT_COUNT] = {
    [VERDICT_CAUGHT] = {"caught"},
    [VERDICT_MISSED] = {"missed", "Survivors that are not listed"},
    [VERDICT_SAME_CODE] = {"same SASS"},
    [VERDICT_WHOLE_DOMAIN] = {"all inputs"},
    [VERDICT_LISTED] = {"listed"},
    [VERDICT_DISPUTED] = {"disputed",
                          "Mutants that were caught, though they are listed or have their original's SASS"},
    [VERDICT_FAILED] = {"failed", "Mutants that failed"},
    [VERDICT_OK] = {"ok"},
    [VERDICT_BLAMED] = {"blamed", "Rewrites and originals that were blamed"},
    [VERDICT_SKIPPED] = {"skipped"},
    [VERDICT_NOT_RUN] = {"not run"}};

typedef struct {
    const char *kind;
    bool of_mutants;
    guint count[VERDICT_COUNT];
} Row;

typedef struct {
    GArray *rows;
    GString *details[VERDICT_COUNT];
} Tally;

static Row *row_of(const Tally *tally, const cJSON *variant) {
    const char *kind = json_text(variant, "kind");
    EACH_IN (Row, row, tally->rows)
        if (g_str_equal(row->kind, kind))
            return row;
    g_array_append_val(tally->rows, ((Row){kind, g_str_equal(json_text(variant, "role"), "mutant")}));
    return &g_array_index(tally->rows, Row, tally->rows->len - 1);
}

/* In the form of equivalent.txt, so that an entry can be pasted there. */
static void describe(GString *text, const cJSON *file, const cJSON *variant, const cJSON *result) {
    g_string_append_printf(text, "%s: %s, %s in %s\n", json_text(variant, "subject"),
                           json_text(variant, "kind"), json_text(variant, "name"), json_text(file, "path"));
    if (*json_text(variant, "before"))
        g_string_append_printf(text, "  - %s\n  + %s\n", json_text(variant, "before"),
                               json_text(variant, "after"));
    if (*json_text(result, "reason"))
        g_string_append_printf(text, "  # %s: %s\n", json_text(result, "status"), json_text(result, "reason"));
}

static void count_file(Tally *tally, const cJSON *file, const Findings *findings,
                       const GPtrArray *equivalents) {
    const cJSON *variant = NULL, *telling = NULL;
    cJSON_ArrayForEach (variant, json_member(file, "variants")) {
        Verdict verdict =
            verdict_of(findings, file, variant, equivalent_reason(equivalents, variant) != NULL, &telling);
        row_of(tally, variant)->count[verdict]++;
        if (VERDICTS[verdict].heading)
            describe(tally->details[verdict], file, variant, telling);
    }
}

/* A row without a kind is the heading. */
static void append_row(GString *report, const Row *row) {
    g_string_append_printf(report, "%-21s", row->kind ? row->kind : row->of_mutants ? "mutation" : "rewrite");
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        g_autofree char *cell =
            row->kind ? g_strdup_printf("%u", row->count[verdict]) : g_strdup(VERDICTS[verdict].column);
        if (verdict > VERDICT_BLAMED || row->of_mutants == (verdict < VERDICT_OK))
            g_string_append_printf(report, "  %*s", (int)MAX(strlen(VERDICTS[verdict].column), 5), cell);
    }
    g_string_append_c(report, '\n');
}

static int by_kind(gconstpointer a, gconstpointer b) {
    return strcmp(((const Row *)a)->kind, ((const Row *)b)->kind);
}

static Row append_table(GString *report, const Tally *tally, bool of_mutants) {
    Row total = {"all", of_mutants};
    append_row(report, &(Row){NULL, of_mutants});
    EACH_IN (const Row, row, tally->rows) {
        if (row->of_mutants != of_mutants)
            continue;
        append_row(report, row);
        for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
            total.count[verdict] += row->count[verdict];
    }
    append_row(report, &total);
    g_string_append_c(report, '\n');
    return total;
}

static bool append_totals(GString *report, const Tally *tally) {
    g_array_sort(tally->rows, by_kind);
    Row mutants = append_table(report, tally, true), rewrites = append_table(report, tally, false);
    guint caught = mutants.count[VERDICT_CAUGHT], changing = caught + mutants.count[VERDICT_MISSED],
          blamed = rewrites.count[VERDICT_BLAMED],
          not_run = mutants.count[VERDICT_NOT_RUN] + rewrites.count[VERDICT_NOT_RUN];
    bool passed = !blamed && !not_run && 100 * caught >= PERCENT_TO_CATCH * changing;
    g_string_append_printf(
        report, "%s: caught %u of %u mutants that may change a result (%.2f%%); %u blamed; %u not run\n",
        passed ? "PASS" : "FAIL", caught, changing, changing ? 100.0 * caught / changing : 100, blamed,
        not_run);
    return passed;
}

static bool append_verdicts(GString *report, const GPtrArray *files, const Findings *findings,
                            const GPtrArray *equivalents) {
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    Tally tally = {rows};
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        tally.details[verdict] = g_string_new(NULL);
    EACH (const cJSON, file, files)
        count_file(&tally, file, findings, equivalents);
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        g_autoptr(GString) details = tally.details[verdict];
        if (details->len)
            g_string_append_printf(report, "%s\n\n%s\n", VERDICTS[verdict].heading, details->str);
    }
    return append_totals(report, &tally);
}

static bool is_wanted(const char *name, char *const *patterns) {
    for (char *const *pattern = patterns; *pattern; pattern++) {
        g_autofree char *within = g_strconcat(*pattern, "/*", NULL);
        if (g_pattern_match_simple(*pattern, name) || g_pattern_match_simple(within, name))
            return true;
    }
    return !*patterns;
}

char *judge(const Options *options, bool *passed, GError **error) {
    g_autofree char *path = g_build_filename(options->folder, MANIFEST, NULL),
                    *results = g_build_filename(options->folder, RESULTS, NULL),
                    *saved_as = g_build_filename(options->folder, REPORT, NULL);
    g_autoptr(cJSON) manifest = json_read(path, error);
    g_autoptr(GPtrArray) equivalents = manifest ? equivalents_read(options->tree, error) : NULL,
                         files = g_ptr_array_new(), complaints = texts_new();
    if (!equivalents)
        return NULL;
    cJSON *file = NULL;
    cJSON_ArrayForEach (file, json_member(manifest, "files"))
        if (is_wanted(json_text(file, "name"), options->patterns))
            g_ptr_array_add(files, file);
    if (!files->len)
        return FAIL_NULL(error, ERROR_INPUT,
                         "no file matches: their names are like corpus/bits/morton and catalog/carry/add");

    /* A run reads its own results alone, so that earlier ones cannot stand in for those that it lacks. */
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *prefix = options->saved ? g_strdup("") : g_date_time_format(now, "%Y%m%d-%H%M%S-%f");
    Options seeded = *options;
    seeded.seed = (guint32)json_number(manifest, "seed");
    if (!options->saved)
        launch(&seeded, files, prefix, complaints);
    g_autoptr(Findings) findings = findings_read(results, prefix, error);
    if (!findings)
        return NULL;
    GString *report = g_string_new(NULL);
    EACH (const char, complaint, complaints)
        g_string_append_printf(report, "%s\n\n", complaint);
    *passed = append_verdicts(report, files, findings, equivalents);
    return g_string_free(report, !write_file(saved_as, report->str, -1, error));
}
