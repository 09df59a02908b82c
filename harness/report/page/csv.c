#include "report/page/csv.h"

#include "report/strength.h"
#include <math.h>
#include <string.h>

/* One list of columns writes both the headings and the rows, so the two cannot fall out of step. */
typedef struct {
    GString *csv;
    bool headings; /* the line has each column's heading in place of its value */
    guint cells;
    GPtrArray *metrics; /* those that the line has so far */
} CsvLine;

/* False if the heading has taken the cell. */
static bool begin_cell(CsvLine *line, const char *heading) {
    g_string_append_printf(line->csv, "%s%s", line->cells++ ? "," : "", line->headings ? heading : "");
    return !line->headings;
}

/* A spreadsheet runs a cell that opens like a formula, even in quotes, unless an apostrophe comes first. */
static void put_text(CsvLine *line, const char *heading, const char *text) {
    g_autofree char *plain = g_strchug(plain_text(text));
    g_autoptr(GString) cell = g_string_new(plain);
    g_string_replace(cell, "\"", "\"\"", 0);
    if (begin_cell(line, heading) && *plain)
        g_string_append_printf(line->csv, "\"%s%s\"", strchr("=+-@", *plain) ? "'" : "", cell->str);
}

static void put_number(CsvLine *line, const char *heading, double number) {
    if (begin_cell(line, heading) && !isnan(number))
        g_string_append_printf(line->csv, "%.15g", number);
}

static void put_stated(CsvLine *line, const char *heading, Stated truth) {
    if (begin_cell(line, heading) && truth != UNSTATED)
        g_string_append(line->csv, truth == STATED_TRUE ? "true" : "false");
}

static void put_flag(CsvLine *line, const char *heading, bool flag) {
    put_stated(line, heading, flag ? STATED_TRUE : UNSTATED);
}

static void put_metric(CsvLine *line, const Metric *metric, const Result *result) {
    g_ptr_array_add(line->metrics, (gpointer)metric);
    put_number(line, metric->key, result_value(result, metric));
}

static void put_case(CsvLine *line, const Series *series, const Result *result) {
    g_autoptr(GString) params = g_string_new(NULL);
    EACH_IN (const Param, param, result->params)
        list_append(params, " ", "%s=%s", param->name, param->text);
    put_text(line, "gpu", series->label);
    put_text(line, "arch", series->arch);
    put_text(line, "benchmark", result->benchmark);
    put_text(line, "variant", result->variant);
    put_text(line, "params", params->str);
    put_text(line, "source", ORIGIN_NAMES[result->source]);
    put_text(line, "status", STATUS_NAMES[result->status]);
}

static void put_speed(CsvLine *line, const Result *result) {
    put_metric(line, &PER_CLOCK, result);
    put_metric(line, &PER_SECOND, result);
    put_flag(line, "throughput_is_lower_bound", result->throughput_is_lower_bound);
    put_number(line, "throughput_spread", result->throughput.spread);
    put_metric(line, &LATENCY, result);
    put_flag(line, "latency_is_upper_bound", result->latency_is_upper_bound);
    put_metric(line, &BEYOND_LOAD, result);
    put_metric(line, &INSTRUCTIONS, result);
    put_number(line, "overhead_instructions_per_op", result->overhead_instructions_per_op);
    put_text(line, "limiting_unit", result->limiting_unit);
    put_stated(line, "audited", result->audited);
    put_stated(line, "counted", result->counted);
    put_flag(line, "shared_gpu", result_shared_gpu(result));
    put_number(line, "documented_ops_per_clock_per_sm", result->documented.ops_per_clock_per_sm);
    put_number(line, "estimated_max_ops_per_clock_per_sm", result->estimate.max_ops_per_clock_per_sm);
    put_text(line, "estimate_bound_by", result->estimate.unit);
    put_text(line, "estimate_code_arch", result->estimate.code_arch);
}

static void put_accuracy(CsvLine *line, const Result *result) {
    const AccuracyRecord *accuracy = &result->accuracy;
    put_text(line, "accuracy", ACCURACY_NAMES[accuracy->verdict]);
    put_number(line, "max_error_ulps_where_timed", accuracy->where_timed.max_error_ulps);
    put_number(line, "max_error_ulps_where_bounded", accuracy->where_bounded.max_error_ulps);
    put_number(line, "max_error_absolute_where_bounded", accuracy->where_bounded.max_error_absolute);
    put_number(line, "max_error_ulps_everywhere", accuracy->everywhere.max_error_ulps);
    put_text(line, "domain", result->verification.domain);
    put_flag(line, "narrower_domain", result_is_narrow(result));
}

static void append_line(GString *csv, bool headings, const Series *series, const Result *result) {
    g_autoptr(GPtrArray) metrics = g_ptr_array_new();
    CsvLine line = {csv, headings, 0, metrics};
    put_case(&line, series, result);
    put_speed(&line, result);
    put_accuracy(&line, result);
    put_text(&line, "sass_digest", result->sass_digest);
    put_text(&line, "reason", result->reason);
    put_text(&line, "citation", result->citation);
    put_flag(&line, "partial_run", series->file->partial);
    put_flag(&line, "disturbed", result_is_disturbed_at_all(result));
    put_flag(&line, "throttled", result_is_throttled(result));
    g_autofree char *checked = checked_briefly(result);
    put_text(&line, "checked", checked);
    /* Any other metric goes last, so that no column moves under a script that counts them. */
    EACH (const Metric, metric, metrics_all())
        if (!g_ptr_array_find(metrics, metric, NULL))
            put_metric(&line, metric, result);
    g_string_append_c(csv, '\n');
}

char *csv_of(const Collection *collection) {
    GString *csv = g_string_new(NULL);
    g_autoptr(ResultFile) blank = result_file_new();
    append_line(csv, true, &(Series){.label = "", .arch = "", .file = blank}, result_new(blank, &UNKNOWN_KIND));
    EACH (const Series, series, collection->series)
        EACH (const Result, result, series->results)
            append_line(csv, false, series, result);
    return g_string_free(csv, FALSE);
}
