#include "report/compare/rows.h"

#include "report/compare/differences.h"

#include <math.h>

/* More than this many cases that came or went are counted by benchmark. */
enum { MOST_LISTED = 20 };

static const char *status_name(const Result *result) { return result ? STATUS_NAMES[result->status] : ""; }

static char *details_of(const CasePair *pair, Change change) {
    GString *text = g_string_new(change.why);
    const char *was = status_name(pair->before), *is = status_name(pair->after);
    if (pair->after && !g_str_equal(was, is) && (pair->before || !result_is_ok(pair->after)))
        list_append(text, "; ", "%s%s%s%s%s", was, *was ? " -> " : "", is,
                    result_is_ok(pair->after) ? "" : ": ", pair->after->reason);
    if (!pair->after)
        list_append(text, "; ", "not in the new file");
    else if (pair->before && status_is_timed(pair->after->status) && lost_figure(pair))
        list_append(text, "; ", "the new run has no %s", lost_figure(pair)->name);
    differences_append(text, pair);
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
    table_put(table, "verdict", false, row, g_strdup(CHANGE_NAMES[change.kind]));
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

/* They can share a row. */
static bool go_together(const JudgedPair *a, const JudgedPair *b) {
    g_autofree char *first = details_of(a->pair, a->change), *second = details_of(b->pair, b->change);
    return g_str_equal(a->pair->benchmark, b->pair->benchmark) && g_str_equal(first, second);
}

static void add_counted(Table *table, const GArray *entries) {
    const JudgedPair *entry = (const JudgedPair *)entries->data, *end = entry + entries->len;
    for (const JudgedPair *first = entry; entry < end; entry++) {
        if (entry + 1 < end && go_together(first, entry + 1))
            continue;
        g_autofree char *label = g_strdup_printf("%td cases", entry - first + 1);
        CasePair shown = *first->pair;
        shown.label = label;
        if (entry == first)
            add_row(table, first->pair, first->change);
        else
            add_row(table, &shown, (Change){first->change.kind});
        first = entry + 1;
    }
}

void rows_add(Table *table, const GArray *entries, bool all) {
    ChangeKind kind = entries->len ? g_array_index(entries, JudgedPair, 0).change.kind : SAME;
    if (!all && (kind == LOST || kind == REMOVED || kind == ADDED) && entries->len > MOST_LISTED) {
        add_counted(table, entries);
        return;
    }
    EACH_IN (const JudgedPair, entry, entries)
        if (all || kind != SAME || entry->change.sass_changed)
            add_row(table, entry->pair, entry->change);
}
