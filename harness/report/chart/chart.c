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
    g_hash_table_unref(gallery->by_heading);
    g_ptr_array_unref(gallery->charts);
    g_hash_table_unref(gallery->names);
    g_free(gallery);
}

static gpointer heading_key(const Family *family, const Topic *topic) {
    return topic ? (gpointer)topic : (gpointer)family;
}

const GPtrArray *charts_under(const Gallery *gallery, const Family *family, const Topic *topic) {
    return g_hash_table_lookup(gallery->by_heading, heading_key(family, topic));
}

static char *title_of(const ChartSpec *spec) {
    GString *title = g_string_new(NULL);
    g_autofree char *own =
        spec->title ? g_strconcat(spec->section->name, ": ", spec->title, NULL) : section_title(spec->section);
    g_string_append(title, own);
    if (spec->pages > 1)
        g_string_append_printf(title, " (%u of %u)", spec->page + 1, spec->pages);
    return g_string_free(title, FALSE);
}

Chart *chart_begin(const ChartSpec *spec, const char *what, const char *axis) {
    Gallery *gallery = spec->gallery;
    g_autofree char *title = title_of(spec),
                    *stem = g_strdup_printf("%.40s %.40s %s %.20s %.0u", spec->section->name, spec->part, what,
                                            spec->only ? spec->only->label : "",
                                            spec->pages > 1 ? spec->page + 1 : 0);
    /* A name has a dash, which those of the shared scripts lack. */
    g_autofree char *safe = g_strconcat(g_ascii_isalnum(*stem) ? "" : "chart ", stem, NULL);
    Chart *chart = g_memdup2(
        &(Chart){unique_name(gallery->names, safe),
                 g_strdup_printf("%s; %s%s%s", title, spec->part, *spec->part ? "; " : "", axis),
                 g_string_new("set encoding utf8\n"), g_string_new(NULL), 0, 0, g_ptr_array_new(), texts_new()},
        sizeof(Chart));
    g_ptr_array_add(gallery->charts, chart);
    gpointer heading = heading_key(spec->family, spec->topic);
    if (!g_hash_table_contains(gallery->by_heading, heading))
        g_hash_table_insert(gallery->by_heading, heading, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(gallery->by_heading, heading), chart);
    script_text(chart->script, "name", chart->name);
    script_text(chart->script, "formats", gallery->pdf ? "png svg pdf" : "png svg");
    script_text(chart->script, "measure", axis);
    return chart;
}

void chart_note(Chart *chart, const char *note) {
    if (chart->notes->len < MOST_NOTES)
        texts_place(chart->notes, g_strdup(note));
}

void chart_shows(Chart *chart, const Result *result, Reading reading) {
    g_ptr_array_add(chart->shown, (gpointer)result);
    if (reading.estimated)
        chart_note(chart, "Estimated: an upper bound from SASS and documented rates.");
    else if (reading.bound != EXACTLY)
        chart_note(chart, "A figure that is a bound includes instructions that the timed loop had to add.");
}

/* The machine, and for figures that were not measured on it, where they come from. */
static char *footer_of(const Collection *collection, const Series *series, const GPtrArray *shown) {
    g_autoptr(GPtrArray) sources = texts_new();
    EACH (const Result, result, shown) {
        const char *code_arch = result->estimate.code_arch;
        if (series_of(collection, result) != series || sources->len >= MOST_NOTES)
            continue;
        if (*result->citation)
            texts_place(sources, g_strdup(result->citation));
        if (*code_arch && result->source == ORIGIN_COMPILED)
            texts_place(sources, g_strconcat("its rates, with the code for ", code_arch, NULL));
    }
    const char *cuda = series->file->device.driver_cuda;
    GString *text = g_string_new(NULL);
    if (!strstr(series->provenance, series->label))
        g_string_printf(text, "%s: ", series->label);
    g_string_append_printf(text, "%s%s%s", series->provenance, *cuda ? "; driver for CUDA " : "", cuda);
    EACH (const char, source, sources)
        list_append(text, "; ", "%s", source);
    return g_string_free(text, FALSE);
}

static GPtrArray *footer_lines(const Chart *chart, const ChartSpec *spec, double width) {
    GPtrArray *lines = texts_new();
    g_autoptr(GPtrArray) present = series_among(spec->collection, chart->shown);
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autofree char *missing = series_missing(spec->collection, present);
    EACH (const char, note, chart->notes)
        list_append(notes, " ", "%s", note);
    if (*missing && !spec->only)
        list_append(notes, " ", "Missing from %s.", missing);
    if (notes->len || present->len == 0)
        text_wrap(lines, notes->str, FONT_SMALL, width, 8);
    EACH (const Series, series, present) {
        g_autofree char *footer = footer_of(spec->collection, series, chart->shown);
        text_wrap(lines, footer, FONT_SMALL, width, 4);
    }
    return lines;
}

void chart_finish(Chart *chart, const ChartSpec *spec, const char *plot, double width, double height) {
    chart->width = ceil(fmax(width, NARROWEST));
    double room = chart->width - 2 * MARGIN;
    g_autofree char *title = title_of(spec),
                    *shared = conditions_across(spec->collection, spec->section, chart->shown);
    g_autoptr(GString) subtitle = g_string_new(NULL);
    const char *const parts[] = {spec->only ? spec->only->label : "", spec->part, shared};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        if (*parts[i])
            list_append(subtitle, ", ", "%s", parts[i]);
    g_autoptr(GPtrArray) heading = texts_new(), conditions = texts_new(),
                         footer = footer_lines(chart, spec, room);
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

FigureLook look_of(const Result *result, Reading reading) {
    g_autofree char *caveats = result_caveats(result, reading);
    return !result_is_ok(result)                ? LOOK_NOT_OK
           : reading.estimated                  ? LOOK_ESTIMATED
           : result->source == ORIGIN_PUBLISHED ? LOOK_PUBLISHED
           : *caveats                           ? LOOK_QUALIFIED
                                                : LOOK_PLAIN;
}
