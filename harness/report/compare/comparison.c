#include "report/compare/comparison.h"

#include "report/provenance.h"

#include <math.h>

/* More than this many added or lost cases are counted by benchmark, unless all are asked for. */
enum { MOST_LISTED = 20 };

static const char *const KIND_NAMES[CHANGE_KINDS] = {[NEWLY_WRONG] = "newly wrong",
                                                     [SLOWER] = "slower",
                                                     [IN_DOUBT] = "in doubt",
                                                     [FASTER] = "faster",
                                                     [STATUS_CHANGED] = "new status",
                                                     [NOT_COMPARED] = "not compared",
                                                     [LOST] = "lost",
                                                     [ADDED] = "added",
                                                     [SAME] = "same"};

typedef struct {
    const CasePair *pair;
    Change change;
} JudgedPair;

static void append_params(GString *text, const CasePair *pair, const Result *holder) {
    EACH_IN (const Param, param, holder->params) {
        const char *was = result_param_text(pair->before, param->name),
                   *is = result_param_text(pair->after, param->name);
        if (!g_str_equal(was, is) && (holder == pair->before || !*was))
            list_append(text, "; ", "%s %s -> %s", param->name, *was ? was : "unset", *is ? is : "unset");
    }
}

static const char *status_name(const Result *result) { return result ? STATUS_NAMES[result->status] : ""; }

static char *details_of(const CasePair *pair, Change change) {
    GString *text = g_string_new(change.why);
    const char *was = status_name(pair->before), *is = status_name(pair->after);
    if (pair->after && !g_str_equal(was, is) && (pair->before || !result_is_ok(pair->after)))
        list_append(text, "; ", "%s%s%s%s%s", was, *was ? " -> " : "", is,
                    result_is_ok(pair->after) ? "" : ": ", pair->after->reason);
    if (pair->before && pair->after) {
        append_params(text, pair, pair->before);
        append_params(text, pair, pair->after);
    }
    if (change.within_noise)
        list_append(text, "; ", "within its noise");
    bool old_shared = pair->before && result_shared_gpu(pair->before),
         new_shared = pair->after && result_shared_gpu(pair->after);
    if (!change.why && (old_shared || new_shared))
        list_append(text, "; ", "shared GPU in the %s run", new_shared ? "new" : "old");
    return g_string_free(text, FALSE);
}

static char *sass_text(const CasePair *pair, Change change) {
    if (!pair->before || !pair->after)
        return g_strdup("");
    double was = result_value(pair->before, &INSTRUCTIONS), is = result_value(pair->after, &INSTRUCTIONS);
    if (!change.sass_changed)
        return g_strdup(*pair->before->sass_digest && *pair->after->sass_digest ? "same" : "");
    return fabs(was - is) >= 0.05
               ? g_strdup_printf("changed, %.4g -> %.4g instr", round(was * 10) / 10, round(is * 10) / 10)
               : g_strdup("changed");
}

static void add_row(Table *table, const CasePair *pair, Change change) {
    guint row = table->rows;
    const Metric *metric = change.metric;
    Reading was = metric ? reading_of(metric, pair->before) : (Reading){NAN},
            is = metric ? reading_of(metric, pair->after) : (Reading){NAN};
    double percent = 100 * (is.value - was.value) / fabs(was.value);
    table_put(table, "verdict", false, row, g_strdup(KIND_NAMES[change.kind]));
    table_put(table, "benchmark", false, row, g_strdup(pair->benchmark));
    table_put(table, "case", false, row, g_strdup(pair->label));
    table_put(table, "figure", false, row, g_strdup(metric ? metric->column : ""));
    table_put(table, "old", true, row, reading_text(was, ""));
    table_put(table, "new", true, row, reading_text(is, ""));
    table_put(table, "change", true, row,
              isfinite(percent) ? g_strdup_printf("%+.1f%%", percent) : g_strdup(""));
    table_put(table, "SASS", false, row, sass_text(pair, change));
    table_put(table, "details", false, row, details_of(pair, change));
}

static void add_counted(Table *table, const GArray *entries) {
    const JudgedPair *entry = (const JudgedPair *)entries->data, *end = entry + entries->len;
    for (const JudgedPair *first = entry; entry < end; entry++) {
        if (entry + 1 < end && g_str_equal(entry[1].pair->benchmark, first->pair->benchmark))
            continue;
        g_autofree char *label = g_strdup_printf("%td cases", entry - first + 1);
        add_row(table, entry == first ? first->pair : &(CasePair){first->pair->benchmark, label},
                first->change);
        first = entry + 1;
    }
}

static void note_files(Table *table, const ResultFile *old_file, const ResultFile *new_file) {
    g_autofree char *was = provenance(old_file), *is = provenance(new_file);
    table_note(table, "old: %s", was);
    table_note(table, "new: %s", is);
    if (!g_str_equal(old_file->device.name, new_file->device.name))
        table_note(
            table,
            "these are different cards, compared per clock per SM; `warpmark report` shows them per second too");
}

typedef struct {
    GArray *of_kind[CHANGE_KINDS]; /* of JudgedPair */
    guint shared, timed, noisy, sass_changed;
    double contended;
    bool contended_slower;
} ChangeSummary;

static void summary_clear(ChangeSummary *summary) {
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++)
        g_array_unref(summary->of_kind[kind]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChangeSummary, summary_clear)

static ChangeSummary summary_of(const GPtrArray *pairs, const Thresholds *thresholds) {
    ChangeSummary summary = {.contended = contended_speedup(pairs)};
    summary.contended_slower = summary.contended * threshold_of(thresholds, &PER_CLOCK, STEADY) < 1;
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++)
        summary.of_kind[kind] = g_array_new(FALSE, FALSE, sizeof(JudgedPair));
    EACH (const CasePair, pair, pairs) {
        JudgedPair entry = {pair, change_of(pair, thresholds)};
        g_array_append_val(summary.of_kind[entry.change.kind], entry);
        summary.shared += pair->before && pair->after;
        summary.timed += entry.change.metric != NULL;
        summary.noisy += entry.change.within_noise;
        summary.sass_changed += entry.change.sass_changed;
    }
    return summary;
}

static char *heading_of(const ChangeSummary *summary, bool regressed) {
    g_autoptr(GString) counts = g_string_new(NULL);
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++)
        if (summary->of_kind[kind]->len)
            list_append(counts, ", ", "%u %s", summary->of_kind[kind]->len, KIND_NAMES[kind]);
    if (summary->contended_slower)
        list_append(counts, "; ", "contended figures are slower as a group");
    return g_strdup_printf("%s: %s; SASS changed in %u", regressed ? "Regression" : "No regression",
                           counts->str, summary->sass_changed);
}

static double percent_of(const Thresholds *thresholds, const Metric *metric, Steadiness steadiness) {
    return 100 * (threshold_of(thresholds, metric, steadiness) - 1);
}

static bool was_judged(const GPtrArray *pairs, const Metric *metric) {
    EACH (const CasePair, pair, pairs)
        if (metric->threshold > 0 && isfinite(pair_speedup(metric, pair)))
            return true;
    return false;
}

/* Names the metrics that were judged by a threshold other than the usual. Returns the least of all, in percent.
 */
static double note_own_thresholds(Table *table, const GPtrArray *pairs, const Thresholds *thresholds) {
    double usual = percent_of(thresholds, &PER_CLOCK, STEADY), least = usual;
    EACH (const Metric, metric, metrics_all()) {
        double own = percent_of(thresholds, metric, STEADY);
        if (own == usual || !was_judged(pairs, metric))
            continue;
        table_note(table, "%s has a threshold of its own, and must move by over %g%%", metric->column, own);
        least = fmin(least, own);
    }
    return least;
}

static void note_rule(Table *table, const GPtrArray *pairs, const ChangeSummary *summary,
                      const Thresholds *thresholds) {
    if (!summary->timed)
        table_note(table, "no case was timed in both files, so speed was not compared");
    else
        table_note(
            table,
            "a figure must move by over %g%%, a contended one by %g%% and a global CAS loop by %g times, and beyond its samples' spread",
            percent_of(thresholds, &PER_CLOCK, STEADY), percent_of(thresholds, &PER_CLOCK, CONTENDED),
            threshold_of(thresholds, &PER_CLOCK, ERRATIC));
    double least = note_own_thresholds(table, pairs, thresholds);
    if (isfinite(summary->contended))
        table_note(table, "the median contended figure moved by %+.1f%%", 100 * (summary->contended - 1));
    if (summary->noisy)
        table_note(table, "%u of the same moved by over %g%%, but within their noise; --all lists them",
                   summary->noisy, least);
    if (summary->of_kind[IN_DOUBT]->len)
        table_note(
            table,
            "a case in doubt is slower, and is not counted as a regression: run it again on an idle GPU");
}

bool comparison_make(Comparison *comparison, const ResultFile *old_file, const ResultFile *new_file,
                     const Thresholds *thresholds, bool all, GError **error) {
    g_autoptr(GPtrArray) pairs = pairs_of(old_file, new_file);
    g_auto(ChangeSummary) summary = summary_of(pairs, thresholds);
    if (!summary.shared)
        return FAIL(
            error, ERROR_INPUT,
            "the two files have no case in common: one with the same benchmark, variant, parameters and source");
    comparison->regressed =
        summary.of_kind[NEWLY_WRONG]->len || summary.of_kind[SLOWER]->len || summary.contended_slower;
    g_autofree char *heading = heading_of(&summary, comparison->regressed);
    Table *table = comparison->table = table_new(heading);
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++) {
        const GArray *entries = summary.of_kind[kind];
        if (!all && (kind == LOST || kind == ADDED) && entries->len > MOST_LISTED) {
            add_counted(table, entries);
            continue;
        }
        for (guint i = 0; i < entries->len; i++) {
            const JudgedPair *entry = &g_array_index(entries, JudgedPair, i);
            if (all || kind != SAME || entry->change.sass_changed)
                add_row(table, entry->pair, entry->change);
        }
    }
    note_files(table, old_file, new_file);
    note_rule(table, pairs, &summary, thresholds);
    return true;
}
