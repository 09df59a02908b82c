#include "report/chart/panels.h"

#include <math.h>

enum { WHOLE_WIDTH = 960, TIC_WIDTH = 58, TIC_HEIGHT = 32, KEY_SAMPLE = 48, TITLE_LINES = 3, GAP = 22 };

typedef struct {
    double least, most;
} Span;

typedef struct {
    Span x, y;
} Extent;

struct Panels {
    Chart *chart;
    GPtrArray *titles, *keys;
    GArray *extents, *first_curve; /* by panel */
    GArray *curve_key;             /* by curve */
    GArray *pens;                  /* by key */
};

static const Extent NOTHING = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}};

static void extent_cover(Extent *extent, Extent more) {
    *extent = (Extent){{fmin(extent->x.least, more.x.least), fmax(extent->x.most, more.x.most)},
                       {fmin(extent->y.least, more.y.least), fmax(extent->y.most, more.y.most)}};
}

Panels *panels_new(Chart *chart) {
    g_string_append(chart->data, "# A block for each curve: x, value, lowest sample, highest sample\n");
    return g_memdup2(&(Panels){chart, texts_new(), texts_new(), g_array_new(FALSE, FALSE, sizeof(Extent)),
                               numbers_new(), numbers_new(), g_array_new(FALSE, FALSE, sizeof(Pen))},
                     sizeof(Panels));
}

static void panels_free(Panels *panels) {
    g_ptr_array_unref(panels->titles);
    g_ptr_array_unref(panels->keys);
    g_array_unref(panels->extents);
    g_array_unref(panels->first_curve);
    g_array_unref(panels->curve_key);
    g_array_unref(panels->pens);
    g_free(panels);
}

void panels_add(Panels *panels, const char *title) {
    g_ptr_array_add(panels->titles, g_strdup(title));
    g_array_append_val(panels->extents, NOTHING);
    numbers_add(panels->first_curve, panels->curve_key->len + 1);
}

void panels_curve(Panels *panels, const char *key, Pen pen) {
    guint index = texts_place(panels->keys, g_strdup(key));
    if (index == panels->pens->len)
        g_array_append_val(panels->pens, pen);
    g_autofree char *name = g_strdup_printf("%.150s: %.150s",
                                            (char *)panels->titles->pdata[panels->titles->len - 1], key),
                    *plain = plain_text(name);
    g_string_append_printf(panels->chart->data, "%s# %s\n", panels->curve_key->len ? "\n\n" : "", plain);
    numbers_add(panels->curve_key, index + 1);
}

void panels_point(Panels *panels, double x, Reading y) {
    double low = fmin(y.low, y.value), high = fmax(y.high, y.value);
    extent_cover(&g_array_index(panels->extents, Extent, panels->extents->len - 1),
                 (Extent){{x, x}, {low, high}});
    DATA_ROW(panels->chart->data, "", x, y.value, low, high);
}

static Axis x_axis(Span span, PanelAxes axes, double pixels) {
    return axes.x_kind == X_WORDS       ? axis_of_words(axes.words, pixels)
           : axes.x_kind == X_ERRORS    ? axis_of_errors(span.most, pixels)
           : axes.x_kind == X_EXPONENTS ? axis_of_exponents(span.least, span.most, pixels)
                                        : axis_of_counts(span.least, span.most, pixels);
}

static void write_axes(const Panels *panels, PanelAxes axes, double width, double height) {
    const Extent *extents = (const Extent *)panels->extents->data;
    guint count = panels->extents->len;
    Axis x[MOST_PANELS] = {0}, y[MOST_PANELS] = {0};
    Extent all = NOTHING;
    for (guint i = 0; i < count; i++)
        extent_cover(&all, extents[i]);
    /* Tics stand closer above each other than side by side. */
    double room = fmin(2.2 * height, 640);
    for (guint i = 0; i < count; i++) {
        Extent extent = axes.shared ? all : extents[i];
        x[i] = x_axis(extent.x, axes, width);
        y[i] = axes.y_errors ? axis_of_errors(extent.y.most, room)
                             : axis_of_figures(extent.y.least, extent.y.most, room);
    }
    script_axes(panels->chart->script, 'x', x, count);
    script_axes(panels->chart->script, 'y', y, count);
    for (guint i = 0; i < count; i++) {
        axis_clear(&x[i]);
        axis_clear(&y[i]);
    }
}

/* Every title gets as many lines as the longest needs. Returns their height. */
static double write_titles(const Panels *panels, double width) {
    g_autoptr(GPtrArray) trial = texts_new(), lines = texts_new();
    guint most = 1;
    EACH (const char, title, panels->titles) {
        guint count = text_wrap(trial, title, FONT_BODY, width, TITLE_LINES);
        most = MAX(most, count);
    }
    EACH (const char, title, panels->titles) {
        gint start = (gint)lines->len;
        for (guint count = text_wrap(lines, title, FONT_BODY, width, TITLE_LINES); count < most; count++)
            g_ptr_array_insert(lines, start, g_strdup(""));
    }
    script_texts(panels->chart->script, "titles", lines);
    script_number(panels->chart->script, "title_lines", most);
    return widest_of(lines, FONT_BODY) > 0 ? most * LINE + 6 : 6;
}

static bool goes_before(const Pen *a, const Pen *b) {
    return a->ink != b->ink ? a->ink < b->ink : a->number != b->number ? a->number < b->number : a < b;
}

static void write_pens(GString *script, const Pen *pens, guint count) {
    g_autoptr(GArray) inks = numbers_new(), numbers = numbers_new(), looks = numbers_new(),
                      places = numbers_new();
    for (const Pen *pen = pens; pen < pens + count; pen++) {
        guint place = 0;
        for (const Pen *other = pens; other < pens + count; other++)
            place += goes_before(other, pen);
        numbers_add(inks, pen->ink);
        numbers_add(numbers, pen->number + 1);
        numbers_add(looks, pen->look);
        numbers_add(places, place);
    }
    script_numbers(script, "key_ink", inks);
    script_numbers(script, "key_number", numbers);
    script_numbers(script, "key_look", looks);
    script_numbers(script, "key_place", places);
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
    write_pens(script, (const Pen *)panels->pens->data, panels->pens->len);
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
    g_autoptr(GPtrArray) along = texts_new();
    text_wrap(along, axes.along, FONT_BODY, WHOLE_WIDTH - 2 * (MARGIN + TIC_WIDTH), 1);
    write_axes(panels, axes, width, height);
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
                 {"marker_every", axes.x_kind == X_EXPONENTS ? 42 : 1}};
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++)
        script_number(script, sizes[i].name, sizes[i].value);
    double key_top = bottom + LINE + 6, key_height = write_key(panels, key_top);
    chart_finish(panels->chart, drawing, "panels.gp", WHOLE_WIDTH, key_top + key_height);
    panels_free(panels);
}
