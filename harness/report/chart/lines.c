#include "report/chart/lines.h"

#include "report/chart/panels.h"

#include <math.h>

typedef struct {
    const ChartSpec *spec;
    const char *x;
    GPtrArray *words; /* the values of x, unless they are numbers */
    Chart *chart;
    Panels *panels;
} LineChart;

static double place_of(const LineChart *lines, const Result *result) {
    return lines->words->len ? texts_place(lines->words, g_strdup(result_param_text(result, lines->x))) + 1
                             : result_param_number(result, lines->x);
}

static int by_place(gconstpointer a, gconstpointer b, gpointer lines) {
    double x = place_of(lines, *(const Result *const *)a), y = place_of(lines, *(const Result *const *)b);
    return (x > y) - (x < y);
}

static GPtrArray *curve_of(LineChart *lines, const GPtrArray *line, const Series *series) {
    GPtrArray *curve = results_in(lines->spec->collection, line, series);
    g_ptr_array_sort_with_data(curve, by_place, lines);
    return curve;
}

/* A curve takes the caveats of the last point that has any. */
static void add_curve(const LineChart *lines, const GPtrArray *curve, const char *name, CurveStyle style) {
    const Metric *metric = lines->spec->metric;
    const Result *marked = curve->pdata[0];
    EACH (const Result, result, curve)
        marked = look_of(result, reading_of(metric, result)) != LOOK_PLAIN ? result : marked;
    g_autofree char *caveats = result_caveats(marked, reading_of(metric, marked)),
                    *key = g_strconcat(name, caveats, NULL);
    style.look = look_of(marked, reading_of(metric, marked));
    panels_curve(lines->panels, key, style);
    EACH (const Result, result, curve) {
        Reading reading = reading_of(metric, result);
        chart_shows(lines->chart, result, reading);
        if (reading.high > reading.low)
            chart_note(lines->chart, "Whiskers span the samples.");
        panels_point(lines->panels, place_of(lines, result), reading);
    }
}

/* The hardware's limit along a curve, or its faint copy. */
static void add_backdrop(const LineChart *lines, const GPtrArray *curve, const char *key, CurveRole role) {
    bool begun = false;
    EACH (const Result, result, curve) {
        Reading reading = reading_of(lines->spec->metric, result);
        double value = role == CURVE_LIMIT ? reading.limit : reading.value;
        if (!isfinite(value))
            continue;
        if (!begun)
            panels_curve(lines->panels, key, (CurveStyle){role});
        begun = true;
        panels_point(lines->panels, place_of(lines, result), (Reading){value, value, value});
    }
}

static char *line_label(const LineChart *lines, const GPtrArray *line) {
    const ChartSpec *spec = lines->spec;
    g_autofree char *label =
        result_label(spec->section, line->pdata[0], *spec->part ? LABEL_VARIANT | LABEL_BUILDS : LABEL_ALL,
                     (const char *[]){lines->x, NULL});
    bool bounded = false;
    EACH (const Result, result, line) {
        Reading reading = reading_of(spec->metric, result);
        bounded |= reading.bound != EXACTLY && !reading.estimated;
    }
    return g_strconcat(label, bounded ? " (with bounds)" : "", NULL);
}

static void add_together(LineChart *lines, const GPtrArray *all, const Series *series) {
    panels_add(lines->panels, "");
    for (guint i = 0; i < all->len; i++) {
        g_autoptr(GPtrArray) curve = curve_of(lines, all->pdata[i], series);
        g_autofree char *label = line_label(lines, curve);
        add_curve(lines, curve, label,
                  all->len == 1 ? (CurveStyle){CURVE_SERIES, series->number} : (CurveStyle){CURVE_VARIANT, i});
    }
    EACH (const GPtrArray, line, all) {
        g_autoptr(GPtrArray) curve = curve_of(lines, line, series);
        add_backdrop(lines, curve, "hardware limit", CURVE_LIMIT);
    }
}

static void add_apart(LineChart *lines, const GPtrArray *all, const GPtrArray *line, const Series *lead) {
    g_autofree char *label = line_label(lines, line),
                    *others = g_strconcat("the other panels, on ", lead->label, NULL);
    g_autoptr(GPtrArray) among = series_among(lines->spec->collection, line), own = curve_of(lines, line, lead);
    g_autofree char *limit = g_strconcat("hardware limit of ", lead->label, NULL);
    panels_add(lines->panels, label);
    for (guint i = 0; i < all->len && all->len <= CLEAR_CURVES; i++) {
        g_autoptr(GPtrArray) curve = curve_of(lines, all->pdata[i], lead);
        if (all->pdata[i] != line)
            add_backdrop(lines, curve, others, CURVE_BACKDROP);
    }
    add_backdrop(lines, own, limit, CURVE_LIMIT);
    EACH (const Series, series, among) {
        g_autoptr(GPtrArray) curve = curve_of(lines, line, series);
        add_curve(lines, curve, series->label, (CurveStyle){CURVE_SERIES, series->number});
    }
}

void draw_lines(ChartSpec spec, const char *x, const GPtrArray *results) {
    g_autoptr(GPtrArray) all = results_grouped(spec.section, results, LABEL_ALL, (const char *[]){x, NULL}),
                         among = series_among(spec.collection, results), words = texts_new();
    bool numeric = true, together = among->len == 1 && all->len <= CLEAR_CURVES;
    EACH (const Result, result, results)
        numeric = numeric && !isnan(result_param_number(result, x));
    EACH (const Result, result, spec.section->results)
        if (!numeric && result_param(result, x))
            texts_place(words, g_strdup(result_param_text(result, x)));
    const Series *lead =
        g_ptr_array_find(among, spec.collection->baseline, NULL) ? spec.collection->baseline : among->pdata[0];
    spec.pages = (all->len + MOST_PANELS - 1) / MOST_PANELS;
    for (guint at = 0; at < all->len; at += MOST_PANELS, spec.page++) {
        Chart *chart = chart_begin(&spec, spec.metric->name, spec.metric->axis);
        LineChart lines = {&spec, x, words, chart, panels_new(chart)};
        if (together)
            add_together(&lines, all, lead);
        for (guint i = at; !together && i < MIN(all->len, at + MOST_PANELS); i++)
            add_apart(&lines, all, all->pdata[i], lead);
        panels_finish(lines.panels, &spec, (PanelAxes){x, numeric ? X_COUNTS : X_WORDS, words, .shared = true});
    }
}
