#include "report/chart.h"

#include "report/ranking.h"

#include <math.h>
#include <string.h>

enum { LABEL_CHARACTERS = 70, TITLE_CHARACTERS = 150, MOST_BARS = 120, MOST_LINES = 24 };

typedef struct {
    const char *name, *key, *axis;
    const char *bound_key, *bound_mark; /* says that the figure is only a bound */
    double scale;
} Measure;

static const Measure PER_CLOCK = {"throughput",
                                  "ops_per_clock_per_sm",
                                  "operations per clock per SM (higher is better)",
                                  "throughput_is_lower_bound",
                                  "≥ ",
                                  1},
                     PER_SECOND = {"throughput",
                                   "ops_per_second",
                                   "billions of operations a second, whole GPU (higher is better)",
                                   "throughput_is_lower_bound",
                                   "≥ ",
                                   1e-9},
                     REACHED = {"rates",
                                "ops_per_clock_per_sm",
                                "percent of the documented rate",
                                "throughput_is_lower_bound",
                                "≥ ",
                                100},
                     LATENCY = {"latency",
                                "latency_cycles",
                                "latency in cycles (lower is better)",
                                "latency_is_upper_bound",
                                "≤ ",
                                1},
                     INSTRUCTIONS = {"instructions",
                                     "instructions_per_op",
                                     "SASS instructions for each operation (compiled, not measured)",
                                     "",
                                     "",
                                     1};

typedef struct {
    GPtrArray *charts;
    const cJSON *file;
    const Section *section;
    const Measure *measure;
    GPtrArray *results; /* those that have the figure, ranked */
} Drawing;

static void chart_free(Chart *chart) {
    g_free(chart->name);
    g_free(chart->title);
    g_string_free(chart->script, TRUE);
    g_free(chart);
}

GPtrArray *charts_new(void) { return g_ptr_array_new_with_free_func((GDestroyNotify)chart_free); }

/* gnuplot runs backquoted text as a command and expands @macros, even inside quotes. */
char *gnuplot_quote(const char *text) {
    g_autofree char *plain = plain_text(text);
    GString *quoted = g_string_new("\"");
    for (const char *at = plain; *at; at++)
        if (strchr("\\\"`@", *at))
            g_string_append_printf(quoted, "\\%03o", *at);
        else
            g_string_append_c(quoted, *at);
    return g_string_free(g_string_append_c(quoted, '"'), FALSE);
}

static void assign(GString *script, const char *variable, guint index, const char *text, glong limit) {
    g_autofree char *plain = plain_text(text),
                    *head = g_utf8_substring(plain, 0, MIN(limit, g_utf8_strlen(plain, -1)));
    g_autofree char *cut = g_strconcat(head, strlen(head) < strlen(plain) ? "…" : "", NULL),
                    *quoted = gnuplot_quote(cut);
    if (index)
        g_string_append_printf(script, "%s[%u] = %s\n", variable, index, quoted);
    else
        g_string_append_printf(script, "%s = %s\n", variable, quoted);
}

static bool name_is_taken(const GPtrArray *charts, const char *name) {
    EACH (const Chart, chart, charts)
        if (g_str_equal(chart->name, name))
            return true;
    return false;
}

static GString *begin(const Drawing *drawing) {
    g_autofree char *stem =
        g_strdup_printf("%.24s-%.60s-%s", json_text(json_get(drawing->file, "device"), "arch"),
                        drawing->section->name, drawing->measure->name);
    g_autofree char *footer = provenance(drawing->file);
    char *name = g_strdup(g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '-'));
    for (int n = 2; name_is_taken(drawing->charts, name); n++) {
        g_free(name);
        name = g_strdup_printf("%s-%d", stem, n);
    }
    Chart chart = {name, section_heading(drawing->section), g_string_new("set encoding utf8\n")};
    g_ptr_array_add(drawing->charts, g_memdup2(&chart, sizeof chart));
    assign(chart.script, "name", 0, name, G_MAXLONG);
    assign(chart.script, "heading", 0, chart.title, TITLE_CHARACTERS);
    assign(chart.script, "footer", 0, footer, TITLE_CHARACTERS);
    assign(chart.script, "measure", 0, drawing->measure->axis, G_MAXLONG);
    return chart.script;
}

static double value_of(const Measure *measure, const cJSON *result) {
    double value = json_number(result, measure->key) * measure->scale;
    return measure == &REACHED ? value / json_number(json_get(result, "documented"), measure->key) : value;
}

/* What a reader must know before trusting a bar or a line. */
static char *caveats(const cJSON *result) {
    const char *status = json_text(result, "status"), *source = json_text(result, "source");
    bool plain_source = g_str_equal(source, "measured") || g_str_equal(source, "compiled");
    GString *text = g_string_new(NULL);
    if (!g_str_equal(status, "ok"))
        g_string_append_printf(text, " (%.12s)", g_str_equal(status, "known_wrong") ? "known wrong" : status);
    if (!plain_source)
        g_string_append_printf(text, " (%.12s)", source);
    if (json_is(json_get(result, "verification"), "narrower_domain"))
        g_string_append(text, " (narrower domain)");
    return g_string_free(g_string_append(text, result_is_unchecked(result) ? " (not audited or counted)" : ""),
                         FALSE);
}

static void add_bars(const Drawing *drawing, guint first, guint count) {
    const Measure *measure = drawing->measure;
    GString *script = begin(drawing);
    g_autoptr(GString) data = g_string_new(NULL);
    g_string_append_printf(script, "goal = %d\narray labels[%u]\narray texts[%u]\n",
                           measure == &REACHED ? 100 : 0, count, count);
    for (guint i = 0; i < count; i++) {
        const cJSON *result = drawing->results->pdata[first + i];
        g_autofree char *label = result_label(drawing->section, result, LABEL_ALL, NULL),
                        *caveat = caveats(result);
        g_autofree char *figure = measure == &INSTRUCTIONS ? g_strdup_printf("%.4g", value_of(measure, result))
                                                           : figure_text(value_of(measure, result));
        g_autofree char *of =
            measure == &REACHED
                ? g_strdup_printf("%% of %g", json_number(json_get(result, "documented"), measure->key))
                : g_strdup("");
        g_autofree char *text = g_strconcat(json_is(result, measure->bound_key) ? measure->bound_mark : "",
                                            figure, of, caveat, NULL);
        assign(script, "labels", i + 1, label, LABEL_CHARACTERS);
        assign(script, "texts", i + 1, text, G_MAXLONG);
        g_string_append_printf(data, "%u %.7g %d\n", i + 1, value_of(measure, result), *caveat != '\0');
    }
    g_string_append_printf(
        script, "# row, value, whether it has a caveat\n$data << END\n%sEND\nload \"bars.gp\"\n", data->str);
}

static double param_number(const cJSON *result, const char *name) {
    return json_number(json_get(result, "params"), name);
}

static int along(gconstpointer a, gconstpointer b, gpointer name) {
    double x = param_number(*(const cJSON *const *)a, name), y = param_number(*(const cJSON *const *)b, name);
    return (x > y) - (x < y);
}

static void add_lines(const Drawing *drawing, const char *x, GPtrArray *const *series, guint count) {
    GString *script = begin(drawing);
    g_autoptr(GString) data = g_string_new(NULL);
    assign(script, "along", 0, x, LABEL_CHARACTERS);
    g_string_append_printf(script, "array labels[%u]\n", count);
    for (guint i = 0; i < count; i++) {
        const cJSON *marked = series[i]->pdata[0];
        bool bounded = false;
        g_ptr_array_sort_with_data(series[i], along, (gpointer)x);
        EACH (const cJSON, result, series[i]) {
            g_autofree char *caveat = caveats(result);
            marked = *caveat ? result : marked;
            bounded |= json_is(result, drawing->measure->bound_key);
            g_string_append_printf(data, "%.15g %.7g\n", param_number(result, x),
                                   value_of(drawing->measure, result));
        }
        g_string_append(data, i + 1 < count ? "\n\n" : "");
        g_autofree char *label = result_label(drawing->section, marked, LABEL_ALL, x),
                        *caveat = caveats(marked);
        g_autofree char *head = g_utf8_make_valid(label, MIN((gssize)strlen(label), LABEL_CHARACTERS)),
                        *text = g_strconcat(head, caveat, bounded ? " (a bound)" : "", NULL);
        assign(script, "labels", i + 1, text, G_MAXLONG);
    }
    g_string_append_printf(script, "# a block for each line\n$data << END\n%sEND\nload \"lines.gp\"\n",
                           data->str);
}

/* The numeric parameter with the most values, if any has three. */
static const char *swept_param(const Drawing *drawing) {
    const char *swept = NULL;
    guint most = 3;
    EACH (const char, name, drawing->section->varying) {
        g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        bool numeric = true;
        EACH (const cJSON, result, drawing->results) {
            numeric = numeric && !isnan(param_number(result, name));
            g_hash_table_add(values, result_param(result, name));
        }
        if (numeric && g_hash_table_size(values) >= most) {
            most = g_hash_table_size(values);
            swept = name;
        }
    }
    return swept;
}

static GPtrArray *series_along(const Drawing *drawing, const char *x) {
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_label = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (cJSON, result, drawing->results) {
        char *label = result_label(drawing->section, result, LABEL_ALL, x);
        GPtrArray *series = g_hash_table_lookup(by_label, label);
        if (!series)
            g_ptr_array_add(all, series = g_ptr_array_new());
        g_hash_table_insert(by_label, label, series);
        g_ptr_array_add(series, result);
    }
    return all;
}

static bool draw(Drawing drawing, const Measure *measure) {
    g_autoptr(GPtrArray) ranked = ranking_order(drawing.section), results = g_ptr_array_new();
    EACH (cJSON, result, ranked)
        if (value_of(measure, result) > 0 && value_of(measure, result) < 1e30)
            g_ptr_array_add(results, result);
    drawing.measure = measure;
    drawing.results = results;
    const char *x = measure == &REACHED ? NULL : swept_param(&drawing);
    g_autoptr(GPtrArray) series = x ? series_along(&drawing, x) : NULL;
    for (guint at = 0; series && at < series->len; at += MOST_LINES)
        add_lines(&drawing, x, (GPtrArray *const *)series->pdata + at, MIN(MOST_LINES, series->len - at));
    for (guint at = 0; !series && at < results->len; at += MOST_BARS)
        add_bars(&drawing, at, MIN(MOST_BARS, results->len - at));
    return results->len > 0;
}

void charts_add(GPtrArray *charts, const cJSON *file, const Section *section) {
    Drawing drawing = {charts, file, section, NULL, NULL};
    bool memory = false;
    EACH (const cJSON, result, section->results)
        memory |= g_str_equal(json_text(result, "kind"), "memory");
    /* Latency is that of one chain in one warp, whatever the throughput loop was given. */
    bool occupancy = section_varies(section, "warps") || section_varies(section, "chains");
    if (draw(drawing, memory ? &PER_SECOND : section->calibration && !occupancy ? &REACHED : &PER_CLOCK)) {
        if (!occupancy)
            draw(drawing, &LATENCY);
    } else if (!json_get(json_get(file, "device"), "sms"))
        draw(drawing, &INSTRUCTIONS);
}
