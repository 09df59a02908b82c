#include "report/chart/lines.h"

#include "report/chart/panels.h"

#include <math.h>

typedef struct {
    const Drawing *drawing;
    const char *x;
    GPtrArray *words; /* the values of x, unless they are numbers */
    Chart *chart;
    Panels *panels;
} Lines;

static double place_of(const Lines *lines, const cJSON *result) {
    return lines->words->len ? texts_place(lines->words, result_param(result, lines->x)) + 1
                             : result_param_number(result, lines->x);
}

static int by_place(gconstpointer a, gconstpointer b, gpointer lines) {
    double x = place_of(lines, *(const cJSON *const *)a), y = place_of(lines, *(const cJSON *const *)b);
    return (x > y) - (x < y);
}

static GPtrArray *curve_of(Lines *lines, const GPtrArray *line, const Series *series) {
    GPtrArray *curve = results_in(lines->drawing->collection, line, series);
    g_ptr_array_sort_with_data(curve, by_place, lines);
    return curve;
}

/* A curve takes the caveats of the last point that has any. */
static void add_curve(const Lines *lines, const GPtrArray *curve, const char *name, Pen pen) {
    const Quantity *quantity = lines->drawing->quantity;
    const cJSON *marked = curve->pdata[0];
    EACH (const cJSON, result, curve)
        marked = look_of(result, reading_of(quantity, result)) != LOOK_PLAIN ? result : marked;
    g_autofree char *caveats = result_caveats(marked, reading_of(quantity, marked)),
                    *key = g_strconcat(name, caveats, NULL);
    pen.look = look_of(marked, reading_of(quantity, marked));
    panels_curve(lines->panels, key, pen);
    EACH (const cJSON, result, curve) {
        Reading reading = reading_of(quantity, result);
        chart_shows(lines->chart, result, reading);
        if (reading.high > reading.low)
            chart_note(lines->chart, "Whiskers span the samples.");
        panels_point(lines->panels, place_of(lines, result), reading);
    }
}

/* The hardware's limit along a curve, or its faint copy. */
static void add_backdrop(const Lines *lines, const GPtrArray *curve, const char *key, Ink ink) {
    bool begun = false;
    EACH (const cJSON, result, curve) {
        Reading reading = reading_of(lines->drawing->quantity, result);
        double value = ink == INK_LIMIT ? reading.limit : reading.value;
        if (!isfinite(value))
            continue;
        if (!begun)
            panels_curve(lines->panels, key, (Pen){ink});
        begun = true;
        panels_point(lines->panels, place_of(lines, result), (Reading){value, value, value});
    }
}

static char *line_label(const Lines *lines, const GPtrArray *line) {
    const Drawing *drawing = lines->drawing;
    g_autofree char *label = result_label(drawing->section, line->pdata[0],
                                          *drawing->part ? LABEL_VARIANT | LABEL_BUILDS : LABEL_ALL,
                                          (const char *[]){lines->x, NULL});
    bool bounded = false;
    EACH (const cJSON, result, line) {
        Reading reading = reading_of(drawing->quantity, result);
        bounded |= reading.bound != EXACTLY && !reading.estimated;
    }
    return g_strconcat(label, bounded ? " (with bounds)" : "", NULL);
}

static void add_together(Lines *lines, const GPtrArray *all, const Series *series) {
    panels_add(lines->panels, "");
    for (guint i = 0; i < all->len; i++) {
        g_autoptr(GPtrArray) curve = curve_of(lines, all->pdata[i], series);
        g_autofree char *label = line_label(lines, curve);
        add_curve(lines, curve, label,
                  all->len == 1 ? (Pen){INK_SERIES, series->number} : (Pen){INK_VARIANT, i});
    }
    EACH (const GPtrArray, line, all) {
        g_autoptr(GPtrArray) curve = curve_of(lines, line, series);
        add_backdrop(lines, curve, "hardware limit", INK_LIMIT);
    }
}

static void add_apart(Lines *lines, const GPtrArray *all, const GPtrArray *line, const Series *lead) {
    g_autofree char *label = line_label(lines, line),
                    *ghost = g_strconcat("the other panels, on ", lead->label, NULL);
    g_autoptr(GPtrArray) among = series_among(lines->drawing->collection, line),
                         own = curve_of(lines, line, lead);
    g_autofree char *limit = g_strconcat("hardware limit of ", lead->label, NULL);
    panels_add(lines->panels, label);
    for (guint i = 0; i < all->len && all->len <= CLEAR_CURVES; i++) {
        g_autoptr(GPtrArray) curve = curve_of(lines, all->pdata[i], lead);
        if (all->pdata[i] != line)
            add_backdrop(lines, curve, ghost, INK_GHOST);
    }
    add_backdrop(lines, own, limit, INK_LIMIT);
    EACH (const Series, series, among) {
        g_autoptr(GPtrArray) curve = curve_of(lines, line, series);
        add_curve(lines, curve, series->label, (Pen){INK_SERIES, series->number});
    }
}

void draw_lines(Drawing drawing, const char *x, const GPtrArray *results) {
    g_autoptr(GPtrArray) all = results_grouped(drawing.section, results, LABEL_ALL, (const char *[]){x, NULL}),
                         among = series_among(drawing.collection, results), words = texts_new();
    bool numeric = true, together = among->len == 1 && all->len <= CLEAR_CURVES;
    EACH (const cJSON, result, results)
        numeric = numeric && !isnan(result_param_number(result, x));
    EACH (const cJSON, result, drawing.section->results)
        if (!numeric && json_get(json_get(result, "params"), x))
            texts_place(words, result_param(result, x));
    const Series *lead = g_ptr_array_find(among, drawing.collection->baseline, NULL)
                             ? drawing.collection->baseline
                             : among->pdata[0];
    drawing.pages = (all->len + MOST_PANELS - 1) / MOST_PANELS;
    for (guint at = 0; at < all->len; at += MOST_PANELS, drawing.page++) {
        Chart *chart = chart_begin(&drawing, drawing.quantity->name, drawing.quantity->axis);
        Lines lines = {&drawing, x, words, chart, panels_new(chart)};
        if (together)
            add_together(&lines, all, lead);
        for (guint i = at; !together && i < MIN(all->len, at + MOST_PANELS); i++)
            add_apart(&lines, all, all->pdata[i], lead);
        panels_finish(lines.panels, &drawing,
                      (PanelAxes){x, numeric ? X_COUNTS : X_WORDS, words, .shared = true});
    }
}
