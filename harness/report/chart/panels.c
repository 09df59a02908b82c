#include "report/chart/panels.h"

#include <math.h>

enum { WHOLE_WIDTH = 960, TIC_WIDTH = 58, TIC_HEIGHT = 32, KEY_SAMPLE = 48, TITLE_LINES = 3, GAP = 22 };

typedef struct {
    double least, most;
} Interval;

typedef struct {
    Interval x, y;
} PanelExtent;

struct Panels {
    Chart *chart;
    GPtrArray *titles, *keys;
    GArray *extents, *first_curve; /* by panel */
    GArray *curve_key;             /* by curve */
    GArray *styles;                /* by key */
};

static const PanelExtent NOTHING = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}};

static void extent_cover(PanelExtent *extent, PanelExtent more) {
    *extent = (PanelExtent){{fmin(extent->x.least, more.x.least), fmax(extent->x.most, more.x.most)},
                            {fmin(extent->y.least, more.y.least), fmax(extent->y.most, more.y.most)}};
}

Panels *panels_new(Chart *chart) {
    g_string_append(chart->data, "# A block for each curve: x, value, lowest sample, highest sample\n");
    return g_memdup2(&(Panels){chart, texts_new(), texts_new(), g_array_new(FALSE, FALSE, sizeof(PanelExtent)),
                               numbers_new(), numbers_new(), g_array_new(FALSE, FALSE, sizeof(CurveStyle))},
                     sizeof(Panels));
}

static void panels_free(Panels *panels) {
    g_ptr_array_unref(panels->titles);
    g_ptr_array_unref(panels->keys);
    g_array_unref(panels->extents);
    g_array_unref(panels->first_curve);
    g_array_unref(panels->curve_key);
    g_array_unref(panels->styles);
    g_free(panels);
}

void panels_add(Panels *panels, const char *title) {
    g_ptr_array_add(panels->titles, g_strdup(title));
    g_array_append_val(panels->extents, NOTHING);
    numbers_add(panels->first_curve, panels->curve_key->len + 1);
}

void panels_curve(Panels *panels, const char *key, CurveStyle style) {
    guint index = texts_place(panels->keys, g_strdup(key));
    if (index == panels->styles->len)
        g_array_append_val(panels->styles, style);
    g_autofree char *name = g_strdup_printf("%.150s: %.150s",
                                            (char *)panels->titles->pdata[panels->titles->len - 1], key),
                    *plain = plain_text(name);
    g_string_append_printf(panels->chart->data, "%s# %s\n", panels->curve_key->len ? "\n\n" : "", plain);
    numbers_add(panels->curve_key, index + 1);
}

void panels_point(Panels *panels, double x, Reading y) {
    double low = fmin(y.low, y.value), high = fmax(y.high, y.value);
    extent_cover(&g_array_index(panels->extents, PanelExtent, panels->extents->len - 1),
                 (PanelExtent){{x, x}, {low, high}});
    DATA_ROW(panels->chart->data, "", x, y.value, low, high);
}

static ChartAxis x_axis(Interval span, PanelAxes axes, double pixels) {
    return axes.x_kind == X_WORDS       ? axis_of_words(axes.words, pixels)
           : axes.x_kind == X_ERRORS    ? axis_of_errors(span.most, pixels)
           : axes.x_kind == X_EXPONENTS ? axis_of_exponents(span.least, span.most, pixels)
                                        : axis_of_counts(span.least, span.most, pixels);
}

static void write_axes(const Panels *panels, PanelAxes axes, double width, double height) {
    const PanelExtent *extents = (const PanelExtent *)panels->extents->data;
    guint count = panels->extents->len;
    ChartAxis x[MOST_PANELS] = {0}, y[MOST_PANELS] = {0};
    PanelExtent all = NOTHING;
    for (guint i = 0; i < count; i++)
        extent_cover(&all, extents[i]);
    /* Tics stand closer above each other than side by side. */
    double room = fmin(2.2 * height, 640);
    for (guint i = 0; i < count; i++) {
        PanelExtent extent = axes.shared ? all : extents[i];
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

static bool goes_before(const CurveStyle *a, const CurveStyle *b) {
    return a->role != b->role ? a->role < b->role : a->number != b->number ? a->number < b->number : a < b;
}

static void write_styles(GString *script, const CurveStyle *styles, guint count) {
    g_autoptr(GArray) roles = numbers_new(), numbers = numbers_new(), looks = numbers_new(),
                      places = numbers_new();
    for (const CurveStyle *style = styles; style < styles + count; style++) {
        guint place = 0;
        for (const CurveStyle *other = styles; other < styles + count; other++)
            place += goes_before(other, style);
        numbers_add(roles, style->role);
        numbers_add(numbers, style->number + 1);
        numbers_add(looks, style->look);
        numbers_add(places, place);
    }
    script_numbers(script, "key_ink", roles);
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
    write_styles(script, (const CurveStyle *)panels->styles->data, panels->styles->len);
    script_number(script, "key_top", top);
    script_number(script, "key_width", width);
    script_number(script, "key_columns", columns);
    return ceil(texts->len / columns) * 20 + 8;
}

void panels_finish(Panels *panels, const ChartSpec *spec, PanelAxes axes) {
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
    chart_finish(panels->chart, spec, "panels.gp", WHOLE_WIDTH, key_top + key_height);
    panels_free(panels);
}
