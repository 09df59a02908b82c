#include "report/chart/chart.h"

#include "report/across.h"

#include <math.h>
#include <string.h>

enum { NARROWEST = 760, TITLE_LINE = 23, SMALL_LINE = 16, MOST_NOTES = 24 };

static void chart_free(Chart *chart) {
    g_free(chart->description);
    g_string_free(chart->script, TRUE);
    g_string_free(chart->data, TRUE);
    g_ptr_array_unref(chart->shown);
    g_ptr_array_unref(chart->notes);
    g_free(chart);
}

Gallery *gallery_new(bool pdf) {
    return g_memdup2(&(Gallery){g_ptr_array_new_with_free_func((GDestroyNotify)chart_free), names_new(),
                                g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
                                pdf},
                     sizeof(Gallery));
}

void gallery_free(Gallery *gallery) {
    g_hash_table_unref(gallery->by_owner);
    g_ptr_array_unref(gallery->charts);
    g_hash_table_unref(gallery->names);
    g_free(gallery);
}

static char *title_of(const Drawing *drawing) {
    GString *title = g_string_new(NULL);
    g_autofree char *own = drawing->title ? g_strconcat(drawing->section->name, ": ", drawing->title, NULL)
                                          : section_title(drawing->section);
    g_string_append(title, own);
    if (drawing->pages > 1)
        g_string_append_printf(title, " (%u of %u)", drawing->page + 1, drawing->pages);
    return g_string_free(title, FALSE);
}

Chart *chart_begin(const Drawing *drawing, const char *what, const char *axis) {
    Gallery *gallery = drawing->gallery;
    g_autofree char *title = title_of(drawing),
                    *stem = g_strdup_printf("%.40s %.40s %s %.20s %.0u", drawing->section->name, drawing->part,
                                            what, drawing->only ? drawing->only->label : "",
                                            drawing->pages > 1 ? drawing->page + 1 : 0);
    /* A name has a dash, which those of the shared scripts lack. */
    g_autofree char *safe = g_strconcat(g_ascii_isalnum(*stem) ? "" : "chart ", stem, NULL);
    Chart *chart = g_memdup2(
        &(Chart){unique_name(gallery->names, safe),
                 g_strdup_printf("%s; %s%s%s", title, drawing->part, *drawing->part ? "; " : "", axis),
                 g_string_new("set encoding utf8\n"), g_string_new(NULL), 0, 0, g_ptr_array_new(), texts_new()},
        sizeof(Chart));
    g_ptr_array_add(gallery->charts, chart);
    if (!g_hash_table_contains(gallery->by_owner, drawing->owner))
        g_hash_table_insert(gallery->by_owner, (gpointer)drawing->owner, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(gallery->by_owner, drawing->owner), chart);
    script_text(chart->script, "name", chart->name);
    script_text(chart->script, "formats", gallery->pdf ? "png svg pdf" : "png svg");
    script_text(chart->script, "measure", axis);
    return chart;
}

void chart_note(Chart *chart, const char *note) {
    if (chart->notes->len < MOST_NOTES)
        texts_place(chart->notes, g_strdup(note));
}

void chart_shows(Chart *chart, const cJSON *result, Reading reading) {
    g_ptr_array_add(chart->shown, (gpointer)result);
    if (reading.estimated)
        chart_note(chart, "Estimated: an upper bound from SASS and documented rates.");
    else if (reading.bound != EXACTLY)
        chart_note(chart, "A figure that is a bound includes instructions that the timed loop had to add.");
}

/* The machine, and for figures that were not measured on it, where they come from. */
static char *footer_of(const Collection *collection, const Series *series, const GPtrArray *shown) {
    g_autoptr(GPtrArray) sources = texts_new();
    EACH (const cJSON, result, shown) {
        const char *code_arch = json_text(json_get(result, "estimate"), "code_arch");
        if (series_of(collection, result) != series || sources->len >= MOST_NOTES)
            continue;
        if (*json_text(result, "citation"))
            texts_place(sources, g_strdup(json_text(result, "citation")));
        if (*code_arch && result_is_from(result, "compiled"))
            texts_place(sources, g_strconcat("its rates, with the code for ", code_arch, NULL));
    }
    const char *cuda = json_text(json_get(series->file, "device"), "driver_cuda");
    GString *text = g_string_new(NULL);
    if (!strstr(series->origin, series->label))
        g_string_printf(text, "%s: ", series->label);
    g_string_append_printf(text, "%s%s%s", series->origin, *cuda ? "; driver for CUDA " : "", cuda);
    EACH (const char, source, sources)
        list_append(text, "; ", "%s", source);
    return g_string_free(text, FALSE);
}

static GPtrArray *footer_lines(const Chart *chart, const Drawing *drawing, double width) {
    GPtrArray *lines = texts_new();
    g_autoptr(GPtrArray) present = series_among(drawing->collection, chart->shown);
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autofree char *missing = series_missing(drawing->collection, present);
    EACH (const char, note, chart->notes)
        list_append(notes, " ", "%s", note);
    if (*missing && !drawing->only)
        list_append(notes, " ", "Missing from %s.", missing);
    if (notes->len || present->len == 0)
        text_wrap(lines, notes->str, FONT_SMALL, width, 8);
    EACH (const Series, series, present) {
        g_autofree char *footer = footer_of(drawing->collection, series, chart->shown);
        text_wrap(lines, footer, FONT_SMALL, width, 4);
    }
    return lines;
}

void chart_finish(Chart *chart, const Drawing *drawing, const char *plot, double width, double height) {
    chart->width = ceil(fmax(width, NARROWEST));
    double room = chart->width - 2 * MARGIN;
    g_autofree char *title = title_of(drawing),
                    *shared = conditions_across(drawing->collection, drawing->section, chart->shown);
    g_autoptr(GString) subtitle = g_string_new(NULL);
    const char *const parts[] = {drawing->only ? drawing->only->label : "", drawing->part, shared};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        if (*parts[i])
            list_append(subtitle, ", ", "%s", parts[i]);
    g_autoptr(GPtrArray) heading = texts_new(), conditions = texts_new(),
                         footer = footer_lines(chart, drawing, room);
    double top = 22 + TITLE_LINE * text_wrap(heading, title, FONT_TITLE, room, 3);
    top += text_wrap(conditions, subtitle->str, FONT_BODY, room, 6) * (subtitle->len ? LINE : 0);
    chart->height = ceil(top + height + SMALL_LINE * footer->len + MARGIN);
    script_texts(chart->script, "heading", heading);
    script_texts(chart->script, "conditions", conditions);
    script_texts(chart->script, "footer", footer);
    script_number(chart->script, "top", top);
    script_number(chart->script, "width", chart->width);
    script_number(chart->script, "height", chart->height);
    script_text(chart->script, "body", plot);
    g_string_append(chart->script, "load \"save.gp\"\n");
}

char *marked_figure(Reading reading) {
    static const char *const marks[] = {[EXACTLY] = "", [AT_LEAST] = "≥ ", [AT_MOST] = "≤ ", [ROUGHLY] = "≈ "};
    g_autofree char *figure = figure_text(reading.value);
    return g_strconcat(marks[reading.bound], figure, NULL);
}

Look look_of(const cJSON *result, Reading reading) {
    g_autofree char *caveats = result_caveats(result, reading);
    return !result_is_ok(result)                 ? LOOK_NOT_OK
           : reading.estimated                   ? LOOK_ESTIMATED
           : result_is_from(result, "published") ? LOOK_PUBLISHED
           : *caveats                            ? LOOK_QUALIFIED
                                                 : LOOK_PLAIN;
}
