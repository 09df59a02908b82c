#include "report/ranking.h"

#include "report/accuracy.h"
#include "report/break_even.h"
#include "report/remarks.h"
#include "report/strength.h"

#include <math.h>

enum { SHORT_TABLE = 16 };

/* A result without a speed goes last. */
static double rank_of(const Result *result) { return fmax(result_speed(result), -INFINITY); }

static int best_first(gconstpointer a, gconstpointer b) {
    const Result *x = *(const Result *const *)a, *y = *(const Result *const *)b;
    return result_is_ok(x) != result_is_ok(y) ? result_is_ok(y) - result_is_ok(x)
                                              : (rank_of(x) < rank_of(y)) - (rank_of(x) > rank_of(y));
}

static void set_reading(Table *table, const char *column, guint row, Reading reading, const char *after) {
    table_put(table, column, true, row, reading_text(reading, after));
}

static void set_figure(Table *table, const char *column, guint row, double value) {
    set_reading(table, column, row, (Reading){value}, "");
}

static void set_instructions(Table *table, guint row, const Result *result) {
    double own = result_value(result, &INSTRUCTIONS), overhead = result->overhead_instructions_per_op;
    double whole = result->static_instructions_per_op, executed = result->counters.executed_instructions_per_op;
    g_autoptr(GString) text = g_string_new(NULL);
    if (!isnan(own))
        g_string_printf(text, "%.4g", round(own * 10) / 10);
    else if (!isnan(executed))
        g_string_printf(text, "%.0f with the loop", executed);
    else if (!isnan(whole))
        g_string_printf(text, "%.0f in all paths", whole);
    if (!isnan(own) && overhead >= 0.05)
        g_string_append_printf(text, " +%.3g", round(overhead * 10) / 10);
    table_set(table, table_column(table, INSTRUCTIONS.column, true), row, text->str);
}

/* Where no unit is full, the busiest one still says something. */
static void set_limit(Table *table, guint row, const Result *result) {
    const NamedNumber *busiest = NULL;
    EACH_IN (const NamedNumber, unit, result->counters.busy_share_by_unit)
        busiest = !busiest || unit->value > busiest->value ? unit : busiest;
    table_put(table, "limit", false, row,
              !*result->limiting_unit && busiest && result->kind->bound_by_instructions
                  ? g_strdup_printf("none (%s %.0f%%)", busiest->name, 100 * busiest->value)
                  : g_strdup(result->limiting_unit));
}

static void set_kind_columns(Table *table, guint row, const Section *section, const Result *result) {
    /* Columns stand in the order in which they are first named, whichever result the first row has. */
    EACH (const ResultKind, kind, section->kinds)
        for (const KindColumn *column = kind->columns; column && column->heading; column++)
            table_column(table, column->heading, !column->text);
    for (const KindColumn *column = result->kind->columns; column && column->heading; column++)
        table_put(table, column->heading, !column->text, row,
                  column->text ? column->text(result) : figure_text(column->figure(result)));
}

static void set_cupti_metrics(Table *table, guint row, const Result *result) {
    EACH_IN (const CuptiMetricRecord, counted, result->metrics) {
        bool per_op = !isnan(counted->per_op);
        g_autofree char *heading = g_strconcat(counted->name, per_op ? "/op" : "", NULL);
        set_figure(table, heading, row, per_op ? counted->per_op : counted->long_launch);
    }
}

static void set_estimate(Table *table, guint row, const Result *result) {
    const EstimateRecord *estimate = &result->estimate;
    set_reading(table, "estimate", row, (Reading){estimate->max_ops_per_clock_per_sm, .bound = AT_MOST}, "");
    table_put(table, "bound by", false, row, g_strdup(estimate->unit));
}

static void set_range(Table *table, guint row, const Result *result) {
    const double rate = result_value(result, &PER_CLOCK);
    g_autofree char *low = figure_text(rate * result->throughput.lowest_share),
                    *high = figure_text(rate * result->throughput.highest_share);
    table_put(table, "range", true, row, *low && *high ? g_strdup_printf("%s..%s", low, high) : g_strdup(""));
}

static void set_metric(Table *table, guint row, const Result *result, const Metric *metric) {
    const char *doubt = result_is_unchecked(result) ? "?" : result_shared_gpu(result) ? "!" : "";
    Reading reading = reading_of(metric, result);
    /* An estimate has a column of its own, so that it cannot pass for a measurement. */
    reading.value = reading.estimated ? NAN : reading.value;
    set_reading(table, metric->column, row, reading, doubt);
    if (metric != &PER_CLOCK)
        return;
    set_range(table, row, result);
    set_figure(table, "documented", row, result->documented.ops_per_clock_per_sm);
    set_reading(table, REACHED.column, row, reading_of(&REACHED, result), "%");
    set_reading(table, "of peak", row,
                reading_ratio(reading, (Reading){result->peak_ops_per_clock_per_sm / 100}), "%");
}

static void set_ratio(Table *table, guint row, const Result *result, const Result *first) {
    Reading ratio =
        first && !isnan(result_speed(result)) ? speed_ratio(first->kind->speed, result, first) : (Reading){NAN};
    set_reading(table, "ratio", row, result == first ? (Reading){ratio.value} : ratio, "x");
}

static bool measures_speed(const Section *section, const Metric *metric) {
    EACH (const ResultKind, kind, section->kinds)
        if (kind->speed == metric)
            return true;
    return metric->loop == FROM_THROUGHPUT_LOOP;
}

/* The speeds, their ratio to that of `first`, and then the other metrics. */
static void set_metrics(Table *table, guint row, const Section *section, const Result *result,
                        const Result *first) {
    EACH (const Metric, metric, metrics_all())
        if (metric != &INSTRUCTIONS && measures_speed(section, metric))
            set_metric(table, row, result, metric);
    set_ratio(table, row, result, first);
    EACH (const Metric, metric, metrics_all())
        if (metric != &INSTRUCTIONS && !measures_speed(section, metric))
            set_metric(table, row, result, metric);
    set_instructions(table, row, result);
}

static void set_row(Table *table, const Section *section, const Result *result, const Result *first,
                    bool in_full) {
    guint row = table->rows;
    EACH (const char, name, section->varying) {
        g_autofree char *heading = g_strconcat(name, "=", NULL);
        table_put(table, heading, true, row, g_strdup(result_param_text(result, name)));
    }
    table_put(table, "variant", false, row, result_label(section, result, LABEL_VARIANT, NULL));
    set_metrics(table, row, section, result, first);
    set_kind_columns(table, row, section, result);
    set_limit(table, row, result);
    set_estimate(table, row, result);
    set_cupti_metrics(table, row, result);
    accuracy_set_columns(table, row, result);
    table_put(table, "status", false, row, g_strdup(STATUS_NAMES[result->status]));
    if (in_full || (!result->throughput.present && result_is_ok(result)))
        table_put(table, "checked against", false, row, checked_against(result));
    else
        table_put(table, "checked", false, row, checked_briefly(result));
}

static Table *rank(const Section *section, bool in_full) {
    g_autofree char *title = section_title(section), *conditions = section_conditions(section);
    g_autofree char *heading = *conditions ? g_strdup_printf("%s (%s)", title, conditions) : g_strdup(title);
    Table *table = table_new(heading);
    g_autoptr(GPtrArray) points = results_grouped(section, section->results, LABEL_POINT, NULL);
    EACH (GPtrArray, point, points) {
        const Result *first = NULL;
        EACH (const Result, result, point)
            first = first || point->len == 1 || isnan(result_speed(result)) ? first : result;
        remark_on_point(table, section, point);
        g_ptr_array_sort(point, best_first);
        /* In a long table, skipped cases are left to the notes. */
        EACH (const Result, result, point)
            if (section->results->len <= SHORT_TABLE || result->status != STATUS_SKIPPED)
                set_row(table, section, result, first, in_full);
    }
    note_break_evens(table, section);
    remark_on_marks(table, section);
    return table;
}

Table *ranking_table(const Section *section) { return rank(section, false); }
Table *ranking_table_in_full(const Section *section) { return rank(section, true); }
