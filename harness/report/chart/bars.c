#include "report/chart/bars.h"

#include "report/across.h"
#include "report/chart/axis.h"
#include "report/chart/bar_text.h"

#include <math.h>

enum {
    MOST_BARS = 100,
    MOST_ROWS = 60,
    PLOT_WIDTH = 460,
    LABEL_WIDTH = 380,
    BAR_PITCH = 20,
    ROW_GAP = 8,
    GAP = 10,
    NEAR = 70,
    AXIS_HEIGHT = 56
};

typedef struct {
    Chart *chart;
    const ChartSpec *spec;
    const GPtrArray *series;
    const ChartAxis *axis;
    GPtrArray *labels, *names, *texts, *remarks;
    GArray *label_y;
    double height, reach; /* of the rows so far; and of their texts, from the axis's start */
} BarChart;

/* The baseline's if it has the figure, or else the first that does. */
static const Result *lead_of(const ChartSpec *spec, const GPtrArray *row) {
    const Result *lead = result_in(spec->collection, row, spec->collection->baseline);
    EACH (const Result, result, row)
        lead = result_has(lead, spec->metric) ? lead : result;
    return lead;
}

/* Figures that read the same keep the catalog's order, which noise would shuffle. */
static double as_printed(const Metric *metric, const Result *result) {
    g_autofree char *figure = figure_text(reading_of(metric, result).value);
    return g_ascii_strtod(figure, NULL);
}

static int best_first(gconstpointer a, gconstpointer b, gpointer context) {
    const ChartSpec *spec = context;
    const Result *x = lead_of(spec, *(GPtrArray *const *)a), *y = lead_of(spec, *(GPtrArray *const *)b);
    double ahead = as_printed(spec->metric, y) - as_printed(spec->metric, x);
    if (result_is_ok(x) != result_is_ok(y))
        return result_is_ok(y) - result_is_ok(x);
    return ((ahead > 0) - (ahead < 0)) * (spec->metric->lower_is_better ? -1 : 1);
}

/* A row is one case in each series. They are ranked within each point, or all together where each stands alone.
 */
static GPtrArray *ranked_rows(ChartSpec *spec, const GPtrArray *results) {
    const Section *section = spec->section;
    bool together = section->overview || section->calibration;
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) points = results_grouped(section, results, LABEL_POINT, NULL);
    EACH (const GPtrArray, point, points) {
        g_autoptr(GPtrArray) cases = results_grouped(section, point, LABEL_ALL, NULL),
                             drawn = g_ptr_array_new();
        EACH (GPtrArray, row, cases)
            if (result_has(lead_of(spec, row), spec->metric))
                g_ptr_array_add(drawn, g_ptr_array_ref(row));
        g_ptr_array_sort_with_data(drawn, best_first, spec);
        g_ptr_array_extend(rows, drawn, NULL, NULL);
    }
    if (together)
        g_ptr_array_sort_with_data(rows, best_first, spec);
    return rows;
}

/* Past the bar and its whisker. A limit that would strike through the text is stepped over if it is near, and
 * otherwise left out. */
static double text_start(BarChart *bars, Reading *reading, const char *text) {
    double per_pixel = bars->axis->high / PLOT_WIDTH, start = fmax(reading->high, 0),
           length = text_width(text, FONT_BODY) + GAP, clearance = (reading->limit - start) / per_pixel;
    if (clearance >= 0 && clearance < fmin(length + 4, NEAR))
        start = reading->limit;
    else if (clearance >= 0 && clearance < length + 4)
        reading->limit = NAN;
    bars->reach = fmax(bars->reach, start / per_pixel + length);
    return start;
}

static void add_bar(BarChart *bars, const GPtrArray *row, const Series *series, const char *label, double y) {
    const ChartSpec *spec = bars->spec;
    const Result *result = result_in(spec->collection, row, series);
    Reading reading = reading_of(spec->metric, result);
    bool drawn = isfinite(reading.value);
    char *text = drawn ? bar_text(spec->metric, result, reading) : g_strdup(why_missing(result));
    g_autofree char *comment = g_strjoin(": ", series->label, label, text, NULL);
    g_ptr_array_add(bars->texts, text);
    g_ptr_array_add(bars->names, g_strdup(spec->collection->series->len > 1 ? series->label : ""));
    g_ptr_array_add(bars->remarks,
                    drawn ? bar_remark(spec, row, result, bars->series->len == 1) : g_strdup(""));
    if (drawn)
        chart_shows(bars->chart, result, reading);
    g_autofree char *ratios = g_strdup_printf("Ratios (×) are to %s.", spec->collection->baseline->label);
    if (isfinite(ratio_to_baseline(spec->collection, row, result, spec->metric).value))
        chart_note(bars->chart, ratios);
    if (reading.high > reading.low)
        chart_note(bars->chart, "Whiskers span the samples.");
    if (drawn && isfinite(reading.limit))
        chart_note(bars->chart, "A dotted mark is the hardware's limit, by its documented rates.");
    reading.limit = drawn ? reading.limit : NAN;
    double start = text_start(bars, &reading, text);
    DATA_ROW(bars->chart->data, comment, y, reading.value, reading.low, reading.high, reading.limit, start,
             series->number + 1, drawn ? look_of(result, reading) : LOOK_PLAIN);
}

static void add_row(BarChart *bars, const GPtrArray *row) {
    const ChartSpec *spec = bars->spec;
    g_autofree char *label = result_label(spec->section, row->pdata[0],
                                          *spec->part ? LABEL_VARIANT | LABEL_BUILDS : LABEL_ALL, NULL);
    g_autoptr(GPtrArray) slots = g_ptr_array_new();
    /* Published figures are few, and a line for each that there is not would bury them. */
    EACH (Series, series, bars->series)
        if (!series_is_from(series, ORIGIN_PUBLISHED) ||
            result_has(result_in(spec->collection, row, series), spec->metric))
            g_ptr_array_add(slots, series);
    guint lines = text_wrap(bars->labels, label, FONT_BODY, LABEL_WIDTH, 4);
    double height = fmax(slots->len * BAR_PITCH, lines * LINE) + ROW_GAP * (bars->series->len > 1 ? 1.5 : 1),
           middle = bars->height + height / 2;
    for (guint i = 0; i < lines; i++)
        numbers_add(bars->label_y, middle + (i - (lines - 1) / 2.0) * LINE);
    for (guint i = 0; i < slots->len; i++)
        add_bar(bars, row, slots->pdata[i], label, middle + (i - (slots->len - 1) / 2.0) * BAR_PITCH);
    bars->height += height;
}

static void draw_page(const ChartSpec *spec, const GPtrArray *series, const ChartAxis *axis,
                      GPtrArray *const *rows, guint count) {
    g_autoptr(GPtrArray) labels = texts_new(), names = texts_new(), texts = texts_new(), remarks = texts_new();
    g_autoptr(GArray) label_y = numbers_new();
    Chart *chart = chart_begin(spec, spec->metric->name, spec->metric->axis);
    BarChart bars = {
        chart, spec, series, axis, labels, names, texts, remarks, label_y, 0, PLOT_WIDTH + 2 * GAP};
    g_string_append(chart->data,
                    "# y, value, lowest sample, highest sample, limit, start of text, colour, look\n");
    for (guint i = 0; i < count; i++)
        add_row(&bars, rows[i]);
    double name_width = widest_of(names, FONT_SMALL), label_end = MARGIN + widest_of(labels, FONT_BODY),
           left = label_end + GAP + name_width + (name_width > 0 ? GAP : 0),
           remark_start = left + bars.reach + GAP;
    script_texts(chart->script, "labels", labels);
    script_numbers(chart->script, "label_y", label_y);
    script_texts(chart->script, "names", names);
    script_texts(chart->script, "texts", texts);
    script_texts(chart->script, "remarks", remarks);
    script_axes(chart->script, 'x', axis, 1);
    script_number(chart->script, "label_end", label_end);
    script_number(chart->script, "plot_left", left);
    script_number(chart->script, "plot_width", PLOT_WIDTH);
    script_number(chart->script, "plot_height", bars.height);
    script_number(chart->script, "remark_start", remark_start);
    chart_finish(chart, spec, "bars.gp", remark_start + widest_of(remarks, FONT_SMALL) + MARGIN,
                 bars.height + AXIS_HEIGHT);
}

void draw_bars(ChartSpec spec, const GPtrArray *results) {
    g_autoptr(GPtrArray) rows = ranked_rows(&spec, results), having = results_having(results, spec.metric),
                         series = series_among(spec.collection, having);
    if (rows->len == 0)
        return;
    guint per_page = CLAMP(MOST_BARS / series->len, 1, MOST_ROWS);
    spec.pages = (rows->len + per_page - 1) / per_page;
    per_page = (rows->len + spec.pages - 1) / spec.pages;
    for (guint at = 0; at < rows->len; at += per_page, spec.page++) {
        guint count = MIN(per_page, rows->len - at);
        double most = 0;
        for (guint i = at; i < at + count; i++)
            EACH (const Result, result, (GPtrArray *)rows->pdata[i]) {
                Reading reading = reading_of(spec.metric, result);
                most = isfinite(reading.value) ? fmax(most, fmax(reading.high, reading.limit)) : most;
            }
        g_auto(ChartAxis) axis = axis_linear(0, most, PLOT_WIDTH);
        draw_page(&spec, series, &axis, (GPtrArray *const *)rows->pdata + at, count);
    }
}
