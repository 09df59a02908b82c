#include "report/report.h"

#include "base/paths.h"
#include "report/chart.h"
#include "report/ranking.h"

#include <errno.h>
#include <glib/gstdio.h>

#define MANIFEST ".warpmark-report"

static const char *const PLOTS[] = {"style.gp", "bars.gp", "lines.gp", "heat.gp", "save.gp"};
static const char *const CHART_FILES[] = {".gp", ".png", ".svg"};

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>warpmark</title>\n"
    "<style>\nbody { font: 15px/1.4 system-ui, sans-serif; max-width: 64em; margin: 2em auto; padding: 0 1em }\n"
    "img { max-width: 100% }\n.table { overflow-x: auto }\ntable { border-collapse: collapse; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .15em .6em; text-align: left; border-bottom: 1px solid #ddd }\n.number { text-align: right }\n</style>\n"
    "<h1>warpmark</h1>\n";

static void append_escaped(GString *page, const char *before, const char *text, const char *after) {
    g_autofree char *plain = plain_text(text), *escaped = g_markup_escape_text(plain, -1);
    g_string_append_printf(page, "%s%s%s", before, escaped, after);
}

static void append_table(GString *page, const Table *table) {
    g_string_append(page, "<div class=\"table\"><table>\n");
    for (guint line = 0; line <= table->rows; line++) {
        g_string_append(page, "<tr>");
        EACH (const Column, column, table->columns) {
            g_autofree char *open =
                g_strdup_printf("<%s%s>", line ? "td" : "th", column->numeric ? " class=\"number\"" : "");
            if (!column_is_empty(column))
                append_escaped(page, open, line ? table_cell(column, line - 1) : column->name,
                               line ? "</td>" : "</th>");
        }
        g_string_append(page, "</tr>\n");
    }
    g_string_append(page, "</table></div>\n");
    EACH (const char, note, table->notes)
        append_escaped(page, "<p>", note, "</p>\n");
}

static void append_file(GString *page, GPtrArray *charts, const cJSON *file, bool pictures) {
    g_autofree char *origin = provenance(file);
    append_escaped(page, "<h2>", origin, "</h2>\n");
    append_escaped(page, "<p>", json_text(file, "date"), "</p>\n");
    const cJSON *absent = NULL;
    cJSON_ArrayForEach (absent, json_get(file, "absent"))
        append_escaped(page, "<p>", cJSON_IsString(absent) ? absent->valuestring : "", "</p>\n");
    g_autoptr(GPtrArray) sections = sections_of(file);
    EACH (const Section, section, sections) {
        g_autoptr(Table) table = ranking_table(section);
        append_escaped(page, "<h3>", table->heading, "</h3>\n");
        guint first = charts->len;
        charts_add(charts, file, section);
        for (guint i = first; i < charts->len && pictures; i++) {
            const Chart *chart = charts->pdata[i];
            g_string_append_printf(page, "<p><a href=\"%s.svg\"><img src=\"%s.png\"", chart->name, chart->name);
            append_escaped(page, " alt=\"", chart->title, "\"></a></p>\n");
        }
        append_table(page, table);
    }
}

static bool put(const char *folder, const char *name, const char *suffix, const char *text, GError **error) {
    g_autofree char *path = g_strconcat(folder, "/", name, suffix, NULL);
    return write_file(path, text, -1, error);
}

/* The manifest lists what reports have written here, and so what may be replaced. */
static bool claim(const char *folder, const GPtrArray *charts, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(names, g_strdup("index.html"));
    for (gsize i = 0; i < G_N_ELEMENTS(PLOTS); i++)
        g_ptr_array_add(names, g_strdup(PLOTS[i]));
    EACH (const Chart, chart, charts)
        for (gsize i = 0; i < G_N_ELEMENTS(CHART_FILES); i++)
            g_ptr_array_add(names, g_strconcat(chart->name, CHART_FILES[i], NULL));

    g_autofree char *manifest_path = g_build_filename(folder, MANIFEST, NULL),
                    *earlier = read_text(manifest_path, G_MAXINT, NULL);
    g_autoptr(GString) manifest = g_string_new(earlier);
    g_auto(GStrv) ours = g_strsplit(manifest->str, "\n", 0);
    EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;
        bool listed = g_strv_contains((const char *const *)ours, name);
        if (g_lstat(path, &status) == 0 && !(listed && S_ISREG(status.st_mode)))
            return FAIL(error, ERROR_INPUT, "%s exists, and no report wrote it: choose another folder", path);
        if (!listed)
            g_string_append_printf(manifest, "%s\n", name);
    }
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return FAIL(error, ERROR_INPUT, "cannot make the folder %s: %s", folder, g_strerror(errno));
    return write_file(manifest_path, manifest->str, -1, error);
}

static bool write_scripts(const char *folder, const GPtrArray *charts, GError **error) {
    for (gsize i = 0; i < G_N_ELEMENTS(PLOTS); i++) {
        g_autofree char *path = g_build_filename(paths_plots(), PLOTS[i], NULL),
                        *text = read_text(path, G_MAXINT, error);
        if (!text || !put(folder, PLOTS[i], "", text, error))
            return false;
    }
    EACH (const Chart, chart, charts)
        if (!put(folder, chart->name, ".gp", chart->script->str, error))
            return false;
    return true;
}

typedef struct {
    const char *folder;
    const GPtrArray *charts;
    GError **failures; /* one for each */
} Drawings;

static void draw(guint index, gpointer context) {
    const Drawings *drawings = context;
    const Chart *chart = drawings->charts->pdata[index];
    g_autofree char *script = g_strconcat("./", chart->name, ".gp", NULL);
    run_program(drawings->folder, (const char *[]){"gnuplot", "-d", script, NULL}, NULL,
                &drawings->failures[index]);
}

static bool draw_all(const char *folder, const GPtrArray *charts, GError **absent) {
    g_autofree GError **failures = g_new0(GError *, charts->len);
    parallel_for(charts->len, draw, &(Drawings){folder, charts, failures});
    for (guint i = 0; i < charts->len; i++) {
        g_autoptr(GError) failure = failures[i];
        if (failure && !*absent)
            g_set_error(
                absent, WM_ERROR, ERROR_MACHINE,
                "No charts: %s. They need gnuplot 5.2 or later with cairo, such as Debian's gnuplot-nox",
                failure->code == ERROR_MACHINE ? "gnuplot was not found" : failure->message);
    }
    return !*absent;
}

static GString *make_page(const GPtrArray *files, GPtrArray *charts, const GError *absent) {
    GString *page = g_string_new(HEAD);
    g_autofree char *why = absent ? without_paths(absent->message) : NULL;
    if (why)
        append_escaped(page, "<p>", why, "</p>\n");
    g_ptr_array_set_size(charts, 0);
    EACH (const cJSON, file, files)
        append_file(page, charts, file, !absent);
    return g_string_append(page, "</html>\n");
}

bool report_write(const GPtrArray *files, const char *folder, GError **absent, GError **error) {
    g_autoptr(GPtrArray) charts = charts_new();
    g_autoptr(GString) page = make_page(files, charts, NULL);
    if (!claim(folder, charts, error) || !write_scripts(folder, charts, error))
        return false;
    g_autoptr(GString) bare = draw_all(folder, charts, absent) ? NULL : make_page(files, charts, *absent);
    return put(folder, "index.html", "", (bare ? bare : page)->str, error);
}
