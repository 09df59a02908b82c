#include "report/chart/heat.h"

#include "report/chart/bar_text.h"

#include <math.h>

enum { CELL_HEIGHT = 30, NARROWEST_CELL = 70, NAME_WIDTH = 240, HEAD_HEIGHT = 50, GAP = 12 };

/* In the benchmark's own order, which the skipped cases show too. */
static GPtrArray *values_of(const Section *section, const char *param) {
    GPtrArray *values = texts_new();
    EACH (const Result, result, section->results)
        if (result_param(result, param))
            texts_place(values, g_strdup(result_param_text(result, param)));
    return values;
}

static GPtrArray *fitted(const GPtrArray *texts) {
    GPtrArray *lines = texts_new();
    EACH (const char, text, texts)
        text_wrap(lines, text, FONT_BODY, NAME_WIDTH, 1);
    return lines;
}

void draw_heat(const ChartSpec *spec, const char *rows, const char *columns, const GPtrArray *results) {
    Chart *chart = chart_begin(spec, spec->metric->name, spec->metric->axis);
    g_autoptr(GPtrArray) row_values = values_of(spec->section, rows),
                         column_values = values_of(spec->section, columns), texts = texts_new();
    g_string_append(chart->data, "# column, row, value\n");
    EACH (const Result, result, results) {
        Reading reading = reading_of(spec->metric, result);
        g_autofree char *label = result_label(spec->section, result, LABEL_ALL, NULL);
        guint column = texts_place(column_values, g_strdup(result_param_text(result, columns))),
              row = texts_place(row_values, g_strdup(result_param_text(result, rows)));
        g_ptr_array_add(texts, bar_text(spec->metric, result, reading));
        chart_shows(chart, result, reading);
        DATA_ROW(chart->data, label, column + 1, row + 1, reading.value);
    }
    g_autoptr(GPtrArray) labels = fitted(row_values), heads = fitted(column_values);
    g_autofree char *note = g_strdup_printf(
        "Rows are %s and columns %s. Darker is higher, on a logarithmic scale; an empty cell has no figure.",
        rows, columns);
    double left = MARGIN + widest_of(labels, FONT_BODY) + GAP,
           cell = fmax(NARROWEST_CELL, fmax(widest_of(texts, FONT_SMALL), widest_of(heads, FONT_BODY)) + GAP);
    chart_note(chart, note);
    script_texts(chart->script, "labels", labels);
    script_texts(chart->script, "heads", heads);
    script_texts(chart->script, "texts", texts);
    script_number(chart->script, "colour", series_of(spec->collection, results->pdata[0])->number + 1);
    script_number(chart->script, "plot_left", left);
    script_number(chart->script, "plot_top", HEAD_HEIGHT);
    script_number(chart->script, "plot_width", cell * heads->len);
    script_number(chart->script, "plot_height", CELL_HEIGHT * labels->len);
    chart_finish(chart, spec, "heat.gp", left + cell * heads->len + MARGIN,
                 HEAD_HEIGHT + CELL_HEIGHT * labels->len + GAP);
}
