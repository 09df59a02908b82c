#include "chart/panels.h"

#include <math.h>

enum { WHOLE_WIDTH = 960, TIC_WIDTH = 58, TIC_HEIGHT = 32, KEY_SAMPLE = 48, TITLE_LINES = 3, GAP = 22 };

typedef struct {
    double least, most;
} Span;

struct Panels {
    Chart *chart;
    GPtrArray *titles, *keys;
    GArray *y_spans; /* of Span, by panel */
    Span x_span;
    GArray *first_curve;             /* by panel */
    GArray *curve_key;               /* by curve */
    GArray *ink, *key_number, *look; /* by key */
};

static const Span NOTHING = {INFINITY, -INFINITY};

static void span_cover(Span *span, double least, double most) {
    *span = (Span){fmin(span->least, least), fmax(span->most, most)};
}

Panels *panels_new(Chart *chart) {
    g_string_append(chart->data, "# A block for each curve: x, value, lowest sample, highest sample\n");
    return g_memdup2(&(Panels){chart, texts_new(), texts_new(), g_array_new(FALSE, FALSE, sizeof(Span)),
                               NOTHING, numbers_new(), numbers_new(), numbers_new(), numbers_new(),
                               numbers_new()},
                     sizeof(Panels));
}

static void panels_free(Panels *panels) {
    GArray *arrays[] = {panels->y_spans, panels->first_curve, panels->curve_key,
                        panels->ink,     panels->key_number,  panels->look};
    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_ptr_array_unref(panels->titles);
    g_ptr_array_unref(panels->keys);
    g_free(panels);
}

void panels_add(Panels *panels, const char *title) {
    g_ptr_array_add(panels->titles, g_strdup(title));
    g_array_append_val(panels->y_spans, NOTHING);
    numbers_add(panels->first_curve, panels->curve_key->len + 1);
}

void panels_curve(Panels *panels, const char *key, Pen pen) {
    guint index = texts_place(panels->keys, g_strdup(key));
    if (index == panels->ink->len) {
        numbers_add(panels->ink, pen.ink);
        numbers_add(panels->key_number, pen.number + 1);
        numbers_add(panels->look, pen.look);
    }
    g_autofree char *name = g_strdup_printf("%.150s: %.150s",
                                            (char *)panels->titles->pdata[panels->titles->len - 1], key),
                    *plain = plain_text(name);
    g_string_append_printf(panels->chart->data, "%s# %s\n", panels->curve_key->len ? "\n\n" : "", plain);
    numbers_add(panels->curve_key, index + 1);
}

void panels_point(Panels *panels, double x, Reading y) {
    double low = fmin(y.low, y.value), high = fmax(y.high, y.value);
    span_cover(&panels->x_span, x, x);
    span_cover(&g_array_index(panels->y_spans, Span, panels->y_spans->len - 1), low, high);
    DATA_ROW(panels->chart->data, "", x, y.value, low, high);
}

static Axis x_axis(const Panels *panels, PanelAxes axes, double pixels) {
    Span span = panels->x_span;
    return axes.x_kind == X_WORDS       ? axis_of_words(axes.words, pixels)
           : axes.x_kind == X_ERRORS    ? axis_of_errors(span.most, pixels)
           : axes.x_kind == X_EXPONENTS ? axis_of_exponents(span.least, span.most, pixels)
                                        : axis_of_counts(span.least, span.most, pixels);
}

static void write_y_axes(const Panels *panels, PanelAxes axes, double height) {
    g_autoptr(GArray) scale = numbers_new(), low = numbers_new(), high = numbers_new(), first = numbers_new(),
                      tics = numbers_new();
    g_autoptr(GPtrArray) texts = texts_new();
    const Span *spans = (const Span *)panels->y_spans->data;
    Span all = NOTHING;
    for (guint i = 0; i < panels->y_spans->len; i++)
        span_cover(&all, spans[i].least, spans[i].most);
    for (guint i = 0; i < panels->y_spans->len; i++) {
        Span span = axes.shared_y ? all : spans[i];
        /* Tics stand closer above each other than side by side. */
        double room = fmin(2.2 * height, 640);
        g_auto(Axis) axis =
            axes.y_errors ? axis_of_errors(span.most, room) : axis_of_figures(span.least, span.most, room);
        numbers_add(scale, axis.scale);
        numbers_add(low, axis.low);
        numbers_add(high, axis.high);
        numbers_add(first, tics->len + 1);
        g_array_append_vals(tics, axis.tics->data, axis.tics->len);
        g_ptr_array_extend_and_steal(texts, g_steal_pointer(&axis.texts));
    }
    numbers_add(first, tics->len + 1);
    GString *script = panels->chart->script;
    script_numbers(script, "y_scale", scale);
    script_numbers(script, "y_low", low);
    script_numbers(script, "y_high", high);
    script_numbers(script, "first_y_tic", first);
    script_numbers(script, "y_tics", tics);
    script_texts(script, "y_texts", texts);
}

/* Every title gets as many lines as the longest needs. Returns their height. */
static double write_titles(const Panels *panels, double width) {
    g_autoptr(GPtrArray) trial = texts_new(), lines = texts_new();
    guint most = 1;
    EACH (const char, title, panels->titles) {
        guint count = text_wrap(trial, title, FONT_BODY, width, TITLE_LINES);
        most = MAX(most, count);
    }
    EACH (const char, title, panels->titles)
        for (guint count = text_wrap(lines, title, FONT_BODY, width, TITLE_LINES); count < most; count++)
            g_ptr_array_add(lines, g_strdup(""));
    script_texts(panels->chart->script, "titles", lines);
    script_number(panels->chart->script, "title_lines", most);
    return widest_of(lines, FONT_BODY) > 0 ? most * LINE + 6 : 6;
}

/* Returns its height. */
static double write_key(const Panels *panels, double top) {
    g_autoptr(GPtrArray) texts = texts_new();
    double room = WHOLE_WIDTH - 2 * MARGIN - KEY_SAMPLE - GAP;
    EACH (const char, key, panels->keys)
        text_wrap(texts, key, FONT_BODY, room, 1);
    double width = widest_of(texts, FONT_BODY) + KEY_SAMPLE + GAP,
           columns = fmax(1, floor((WHOLE_WIDTH - 2 * MARGIN) / width));
    GString *script = panels->chart->script;
    script_texts(script, "keys", texts);
    script_numbers(script, "key_ink", panels->ink);
    script_numbers(script, "key_number", panels->key_number);
    script_numbers(script, "key_look", panels->look);
    script_number(script, "key_top", top);
    script_number(script, "key_width", width);
    script_number(script, "key_columns", columns);
    return ceil(texts->len / columns) * 20 + 8;
}

void panels_finish(Panels *panels, const Drawing *drawing, PanelAxes axes) {
    GString *script = panels->chart->script;
    guint count = panels->titles->len, columns = count == 4 ? 2 : MIN(count, 3),
          rows = (count + columns - 1) / columns;
    double pitch = (WHOLE_WIDTH - 2.0 * MARGIN) / columns, width = pitch - TIC_WIDTH - GAP,
           height = count == 1     ? 380
                    : rows == 1    ? 260
                    : columns == 2 ? 220
                                   : 160;
    double title_height = write_titles(panels, width + GAP), row_pitch = title_height + height + TIC_HEIGHT,
           top = LINE + 8, bottom = top + rows * row_pitch;
    g_auto(Axis) axis = x_axis(panels, axes, width);
    g_autoptr(GPtrArray) along = texts_new();
    text_wrap(along, axes.along, FONT_BODY, WHOLE_WIDTH - 2 * (MARGIN + TIC_WIDTH), 1);
    script_x_axis(script, &axis);
    write_y_axes(panels, axes, height);
    numbers_add(panels->first_curve, panels->curve_key->len + 1);
    script_numbers(script, "first_curve", panels->first_curve);
    script_numbers(script, "curve_key", panels->curve_key);
    script_text(script, "along", along->pdata[0]);
    const struct {
        const char *name;
        double value;
    } sizes[] = {{"columns", columns},
                 {"column_pitch", pitch},
                 {"row_pitch", row_pitch},
                 {"plot_left", MARGIN + TIC_WIDTH},
                 {"plot_top", top + title_height},
                 {"plot_width", width},
                 {"plot_height", height},
                 {"along_y", bottom + 4},
                 {"marker_every", axes.x_kind == X_EXPONENTS ? 24 : 1}};
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++)
        script_number(script, sizes[i].name, sizes[i].value);
    double key_top = bottom + LINE + 6, key_height = write_key(panels, key_top);
    chart_finish(panels->chart, drawing, "panels.gp", WHOLE_WIDTH, key_top + key_height);
    panels_free(panels);
}
