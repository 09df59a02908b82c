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
    const Pair *pair;
    Change change;
} Entry;

static void append_params(GString *text, const Pair *pair, const cJSON *holder) {
    const cJSON *param = NULL, *params = json_object(holder, "params");
    cJSON_ArrayForEach (param, params) {
        g_autofree char *was = result_param(pair->before, param->string),
                        *is = result_param(pair->after, param->string);
        if (!g_str_equal(was, is) && (holder == pair->before || !*was))
            list_append(text, "; ", "%s %s -> %s", param->string, *was ? was : "unset", *is ? is : "unset");
    }
}

static char *details_of(const Pair *pair, Change change) {
    GString *text = g_string_new(change.why);
    const char *was = json_text(pair->before, "status"), *is = json_text(pair->after, "status");
    if (pair->after && !g_str_equal(was, is) && (pair->before || !result_is_ok(pair->after)))
        list_append(text, "; ", "%s%s%s%s%s", was, *was ? " -> " : "", is,
                    result_is_ok(pair->after) ? "" : ": ", json_text(pair->after, "reason"));
    if (pair->before && pair->after) {
        append_params(text, pair, pair->before);
        append_params(text, pair, pair->after);
    }
    if (change.within_noise)
        list_append(text, "; ", "within its noise");
    if (!change.why && (result_shared_gpu(pair->before) || result_shared_gpu(pair->after)))
        list_append(text, "; ", "shared GPU in the %s run", result_shared_gpu(pair->after) ? "new" : "old");
    return g_string_free(text, FALSE);
}

static char *sass_text(const Pair *pair, Change change) {
    double was = json_number(pair->before, INSTRUCTIONS.key), is = json_number(pair->after, INSTRUCTIONS.key);
    if (!change.sass_changed)
        return g_strdup(
            *json_text(pair->before, "sass_digest") && *json_text(pair->after, "sass_digest") ? "same" : "");
    return fabs(was - is) >= 0.05
               ? g_strdup_printf("changed, %.4g -> %.4g instr", round(was * 10) / 10, round(is * 10) / 10)
               : g_strdup("changed");
}

static void add_row(Table *table, const Pair *pair, Change change) {
    guint row = table->rows;
    const Quantity *quantity = change.quantity;
    Reading was = quantity ? reading_of(quantity, pair->before) : (Reading){NAN},
            is = quantity ? reading_of(quantity, pair->after) : (Reading){NAN};
    double percent = 100 * (is.value - was.value) / fabs(was.value);
    table_put(table, "verdict", false, row, g_strdup(KIND_NAMES[change.kind]));
    table_put(table, "benchmark", false, row, g_strdup(pair->benchmark));
    table_put(table, "case", false, row, g_strdup(pair->label));
    table_put(table, "figure", false, row, g_strdup(quantity ? quantity->column : ""));
    table_put(table, "old", true, row, reading_text(was, ""));
    table_put(table, "new", true, row, reading_text(is, ""));
    table_put(table, "change", true, row,
              isfinite(percent) ? g_strdup_printf("%+.1f%%", percent) : g_strdup(""));
    table_put(table, "SASS", false, row, sass_text(pair, change));
    table_put(table, "details", false, row, details_of(pair, change));
}

static void add_counted(Table *table, const GArray *entries) {
    const Entry *entry = (const Entry *)entries->data, *end = entry + entries->len;
    for (const Entry *first = entry; entry < end; entry++) {
        if (entry + 1 < end && g_str_equal(entry[1].pair->benchmark, first->pair->benchmark))
            continue;
        g_autofree char *label = g_strdup_printf("%td cases", entry - first + 1);
        add_row(table, entry == first ? first->pair : &(Pair){first->pair->benchmark, label}, first->change);
        first = entry + 1;
    }
}

static void note_files(Table *table, const cJSON *old_file, const cJSON *new_file) {
    g_autofree char *was = provenance(old_file), *is = provenance(new_file);
    table_note(table, "old: %s", was);
    table_note(table, "new: %s", is);
    if (!g_str_equal(json_text(json_get(old_file, "device"), "name"),
                     json_text(json_get(new_file, "device"), "name")))
        table_note(
            table,
            "these are different cards, compared per clock per SM; `warpmark report` shows them per second too");
}

typedef struct {
    GArray *of_kind[CHANGE_KINDS]; /* of Entry */
    guint shared, timed, noisy, sass_changed;
    double contended;
    bool contended_slower;
} Tally;

static void tally_clear(Tally *tally) {
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++)
        g_array_unref(tally->of_kind[kind]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tally, tally_clear)

static Tally tally_of(const GPtrArray *pairs, const Thresholds *thresholds) {
    Tally tally = {.contended = contended_speedup(pairs)};
    tally.contended_slower = tally.contended * thresholds->factor[STEADY] < 1;
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++)
        tally.of_kind[kind] = g_array_new(FALSE, FALSE, sizeof(Entry));
    EACH (const Pair, pair, pairs) {
        Entry entry = {pair, change_of(pair, thresholds)};
        g_array_append_val(tally.of_kind[entry.change.kind], entry);
        tally.shared += pair->before && pair->after;
        tally.timed += entry.change.quantity != NULL;
        tally.noisy += entry.change.within_noise;
        tally.sass_changed += entry.change.sass_changed;
    }
    return tally;
}

static char *summary_of(const Tally *tally, bool regressed) {
    g_autoptr(GString) counts = g_string_new(NULL);
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++)
        if (tally->of_kind[kind]->len)
            list_append(counts, ", ", "%u %s", tally->of_kind[kind]->len, KIND_NAMES[kind]);
    if (tally->contended_slower)
        list_append(counts, "; ", "contended figures are slower as a group");
    return g_strdup_printf("%s: %s; SASS changed in %u", regressed ? "Regression" : "No regression",
                           counts->str, tally->sass_changed);
}

static void note_rule(Table *table, const Tally *tally, const Thresholds *thresholds) {
    if (!tally->timed)
        table_note(table, "no case was timed in both files, so speed was not compared");
    else
        table_note(
            table,
            "a figure must move by over %g%%, a contended one by %g%% and a global CAS loop by %g times, and beyond its samples' spread",
            100 * (thresholds->factor[STEADY] - 1), 100 * (thresholds->factor[CONTENDED] - 1),
            thresholds->factor[ERRATIC]);
    if (isfinite(tally->contended))
        table_note(table, "the median contended figure moved by %+.1f%%", 100 * (tally->contended - 1));
    if (tally->noisy)
        table_note(table, "%u of the same moved by over %g%%, but within their noise; --all lists them",
                   tally->noisy, 100 * (thresholds->factor[STEADY] - 1));
    if (tally->of_kind[IN_DOUBT]->len)
        table_note(
            table,
            "a case in doubt is slower, and is not counted as a regression: run it again on an idle GPU");
}

bool comparison_make(Comparison *comparison, const cJSON *old_file, const cJSON *new_file,
                     const Thresholds *thresholds, bool all, GError **error) {
    g_autoptr(GPtrArray) pairs = pairs_of(old_file, new_file);
    g_auto(Tally) tally = tally_of(pairs, thresholds);
    if (!tally.shared)
        return FAIL(
            error, ERROR_INPUT,
            "the two files have no case in common: one with the same benchmark, variant, parameters and source");
    comparison->regressed =
        tally.of_kind[NEWLY_WRONG]->len || tally.of_kind[SLOWER]->len || tally.contended_slower;
    g_autofree char *summary = summary_of(&tally, comparison->regressed);
    Table *table = comparison->table = table_new(summary);
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++) {
        const GArray *entries = tally.of_kind[kind];
        if (!all && (kind == LOST || kind == ADDED) && entries->len > MOST_LISTED) {
            add_counted(table, entries);
            continue;
        }
        for (guint i = 0; i < entries->len; i++) {
            const Entry *entry = &g_array_index(entries, Entry, i);
            if (all || kind != SAME || entry->change.sass_changed)
                add_row(table, entry->pair, entry->change);
        }
    }
    note_files(table, old_file, new_file);
    note_rule(table, &tally, thresholds);
    return true;
}
