#include "report/across.h"

#include <math.h>

Reading ratio_to_baseline(const Collection *collection, const GPtrArray *row, const Result *result,
                          const Metric *metric) {
    const Result *base = result_in(collection, row, collection->baseline);
    Reading theirs = reading_of(metric, base), ratio = reading_ratio(reading_of(metric, result), theirs);
    if (!result || result == base || !(theirs.value > 0))
        return (Reading){NAN};
    if (threads_differ(result, base))
        ratio.bound = ROUGHLY;
    return ratio;
}

const char *why_missing(const Result *result) {
    if (!result)
        return "missing";
    if (!result_is_ok(result) && result->status != STATUS_KNOWN_WRONG)
        return STATUS_NAMES[result->status];
    return result->source == ORIGIN_COMPILED ? "no estimate" : "no figure";
}

char *series_missing(const Collection *collection, const GPtrArray *present) {
    GString *text = g_string_new(NULL);
    EACH (const Series, series, collection->series)
        if (!g_ptr_array_find((GPtrArray *)present, series, NULL))
            list_append(text, ", ", "%s", series->label);
    return g_string_free(text, FALSE);
}

static char *cell_text(const Result *result, const Metric *metric) {
    Reading reading = reading_of(metric, result);
    g_autofree char *caveats = result ? result_caveats(result, reading) : NULL;
    return isfinite(reading.value) ? reading_text(reading, caveats) : g_strdup(why_missing(result));
}

static void add_columns(Table *table, const Collection *collection, const GPtrArray *rows, const Series *series,
                        const Metric *metric) {
    Column *figures = table_new_column(table, series->label, true),
           *ratios = table_new_column(table, "ratio", true);
    for (guint i = 0; i < rows->len; i++) {
        const Result *result = result_in(collection, rows->pdata[i], series);
        g_autofree char *figure = cell_text(result, metric),
                        *ratio =
                            reading_text(ratio_to_baseline(collection, rows->pdata[i], result, metric), "x");
        table_set(table, figures, i, figure);
        table_set(table, ratios, i, ratio);
    }
    if (!column_is_empty(ratios))
        table_note(table, "a ratio is a figure over that of %s", collection->baseline->label);
}

Table *across_table(const Collection *collection, const Topic *topic, const Metric *metric) {
    const Section *section = topic->section;
    g_autoptr(GPtrArray) having = results_having(section->results, metric),
                         among = series_among(collection, having);
    if (among->len < 2)
        return NULL;
    g_autoptr(GPtrArray) cases = results_grouped(section, section->results, LABEL_ALL, NULL),
                         rows = g_ptr_array_new();
    g_autofree char *conditions = conditions_across(collection, section, having);
    Table *table = table_new(metric->axis);
    EACH (GPtrArray, row, cases) {
        g_autoptr(GPtrArray) figures = results_having(row, metric);
        if (figures->len == 0)
            continue;
        table_put(table, "case", false, rows->len, result_label(section, row->pdata[0], LABEL_ALL, NULL));
        g_ptr_array_add(rows, row);
    }
    if (*conditions)
        table_note(table, "%s", conditions);
    EACH (const Series, series, among)
        add_columns(table, collection, rows, series, metric);
    return table;
}
