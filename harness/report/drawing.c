#include "report/drawing.h"

#include "report/ranking.h"

#include <math.h>
#include <string.h>

enum { LABEL_CHARACTERS = 70, TITLE_CHARACTERS = 150 };

/* gnuplot runs backquoted text as a command and expands @macros, even inside quotes. */
static char *gnuplot_quote(const char *text) {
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
    g_autofree char *shared = section_conditions(drawing->section);
    g_autofree char *conditions =
        g_strconcat(drawing->part, *drawing->part && *shared ? ", " : "", shared, NULL);
    Chart chart = {name, section_title(drawing->section), g_string_new("set encoding utf8\n")};
    g_ptr_array_add(drawing->charts, g_memdup2(&chart, sizeof chart));
    assign(chart.script, "name", 0, name, G_MAXLONG);
    assign(chart.script, "heading", 0, chart.title, TITLE_CHARACTERS);
    assign(chart.script, "conditions", 0, conditions, TITLE_CHARACTERS);
    assign(chart.script, "footer", 0, footer, TITLE_CHARACTERS);
    assign(chart.script, "measure", 0, drawing->measure->axis, G_MAXLONG);
    return chart.script;
}

double measure_of(const Measure *measure, const cJSON *result) {
    double value = json_number(result, measure->key) * measure->scale;
    return measure->of_documented ? value / json_number(json_get(result, "documented"), measure->key) : value;
}

/* What a reader must know before trusting a bar or a line. */
static char *caveats(const cJSON *result) {
    const char *status = json_text(result, "status"), *source = json_text(result, "source");
    bool plain_source = g_str_equal(source, "measured") || g_str_equal(source, "compiled");
    GString *text = g_string_new(NULL);
    if (!result_is_ok(result))
        g_string_append_printf(text, " (%.12s)", g_str_equal(status, "known_wrong") ? "known wrong" : status);
    if (!plain_source)
        g_string_append_printf(text, " (%.12s)", source);
    if (json_is(json_get(result, "verification"), "narrower_domain"))
        g_string_append(text, " (narrower domain)");
    return g_string_free(g_string_append(text, result_is_unchecked(result) ? " (not audited or counted)" : ""),
                         FALSE);
}

static guint place_among(GPtrArray *names, const cJSON *result, const char *param) {
    g_autofree char *name = result_param(result, param);
    guint index = names->len;
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, &index))
        g_ptr_array_add(names, g_steal_pointer(&name));
    return index + 1;
}

static void assign_all(GString *script, const char *variable, const GPtrArray *texts, glong limit) {
    g_string_append_printf(script, "array %s[%u]\n", variable, texts->len);
    for (guint i = 0; i < texts->len; i++)
        assign(script, variable, i + 1, texts->pdata[i], limit);
}

static int by_share(gconstpointer a, gconstpointer b) {
    double x = (*(const cJSON *const *)a)->valuedouble, y = (*(const cJSON *const *)b)->valuedouble;
    return (x < y) - (x > y);
}

/* The commonest instructions of the timed loop, and how many others there are. */
static char *mix_of(const cJSON *result) {
    g_autoptr(GPtrArray) opcodes = g_ptr_array_new();
    cJSON *opcode = NULL;
    cJSON_ArrayForEach (opcode, json_object(result, "loop_instructions_per_op_by_opcode"))
        g_ptr_array_add(opcodes, opcode);
    g_ptr_array_sort(opcodes, by_share);
    GString *text = g_string_new(NULL);
    double others = 0;
    for (guint i = 0; i < opcodes->len; i++) {
        opcode = opcodes->pdata[i];
        if (i < 3 && opcode->valuedouble >= 0.5)
            g_string_append_printf(text, "%s%.0f %.16s", i ? ", " : "    ", opcode->valuedouble,
                                   opcode->string);
        else
            others += opcode->valuedouble;
    }
    if (others >= 0.5)
        g_string_append_printf(text, ", %.0f more", others);
    return g_string_free(text, FALSE);
}

void draw_bars(const Drawing *drawing, const cJSON *const *results, guint count) {
    const Measure *measure = drawing->measure;
    GString *script = begin(drawing);
    g_autoptr(GString) data = g_string_new(NULL);
    double peak = json_number(results[0], "peak_ops_per_clock_per_sm");
    for (guint i = 0; i < count; i++)
        peak = measure->has_peak && json_number(results[i], "peak_ops_per_clock_per_sm") == peak ? peak : 0;
    g_string_append_printf(script, "goal = %.7g\narray labels[%u]\narray texts[%u]\n",
                           measure->of_documented ? 100 : peak, count, count);
    assign(script, "goal_name", 0, peak > 0 ? "hardware limit" : "", G_MAXLONG);
    for (guint i = 0; i < count; i++) {
        const cJSON *result = results[i];
        g_autofree char *label = result_label(drawing->section, result,
                                              *drawing->part ? LABEL_VARIANT | LABEL_BUILDS : LABEL_ALL, NULL),
                        *caveat = caveats(result);
        g_autofree char *figure = !*measure->bound_key ? g_strdup_printf("%.4g", measure_of(measure, result))
                                                       : figure_text(measure_of(measure, result));
        g_autofree char *mix = peak > 0 ? mix_of(result) : g_strdup("");
        g_autofree char *of =
            measure->of_documented
                ? g_strdup_printf("%% of %g", json_number(json_get(result, "documented"), measure->key))
                : g_strdup("");
        g_autofree char *text = g_strconcat(json_is(result, measure->bound_key) ? measure->bound_mark : "",
                                            figure, of, caveat, mix, NULL);
        assign(script, "labels", i + 1, label, LABEL_CHARACTERS);
        assign(script, "texts", i + 1, text, G_MAXLONG);
        g_string_append_printf(data, "%u %.7g %d\n", i + 1, measure_of(measure, result), *caveat != '\0');
    }
    g_string_append_printf(
        script, "# row, value, whether it has a caveat\n$data << END\n%sEND\nload \"bars.gp\"\n", data->str);
}

typedef struct {
    GPtrArray *names;
    const char *param;
} Marks;

static int by_mark(gconstpointer a, gconstpointer b, gpointer data) {
    const Marks *marks = data;
    return (int)place_among(marks->names, *(const cJSON *const *)a, marks->param) -
           (int)place_among(marks->names, *(const cJSON *const *)b, marks->param);
}

void draw_lines(const Drawing *drawing, const char *x, GPtrArray *const *series, guint count) {
    GString *script = begin(drawing);
    g_autoptr(GString) data = g_string_new(NULL);
    /* Values that are words stand at 1, 2, 3 and so on. */
    g_autoptr(GPtrArray) marks = g_ptr_array_new_with_free_func(g_free);
    EACH (const cJSON, result, drawing->section->results)
        if (isnan(result_param_number(result, x)) && json_get(json_get(result, "params"), x))
            place_among(marks, result, x);
    if (marks->len)
        assign_all(script, "marks", marks, 16);
    assign(script, "along", 0, x, LABEL_CHARACTERS);
    g_string_append_printf(script, "array labels[%u]\n", count);
    for (guint i = 0; i < count; i++) {
        const cJSON *marked = series[i]->pdata[0];
        bool bounded = false;
        results_sort(series[i], x);
        if (marks->len)
            g_ptr_array_sort_with_data(series[i], by_mark, &(Marks){marks, x});
        EACH (const cJSON, result, series[i]) {
            g_autofree char *caveat = caveats(result);
            marked = *caveat ? result : marked;
            bounded |= json_is(result, drawing->measure->bound_key);
            double place = result_param_number(result, x);
            g_string_append_printf(data, "%.15g %.7g\n", isnan(place) ? place_among(marks, result, x) : place,
                                   measure_of(drawing->measure, result));
        }
        g_string_append(data, i + 1 < count ? "\n\n" : "");
        g_autofree char *label = result_label(drawing->section, marked,
                                              *drawing->part ? LABEL_VARIANT | LABEL_BUILDS : LABEL_ALL,
                                              (const char *[]){x, NULL}),
                        *caveat = caveats(marked);
        g_autofree char *head = g_utf8_make_valid(label, MIN((gssize)strlen(label), LABEL_CHARACTERS)),
                        *text = g_strconcat(head, caveat, bounded ? " (includes bounds)" : "", NULL);
        assign(script, "labels", i + 1, text, G_MAXLONG);
    }
    g_string_append_printf(script, "# a block for each line\n$data << END\n%sEND\nload \"lines.gp\"\n",
                           data->str);
}

void draw_heat(const Drawing *drawing, const char *rows, const char *columns, const GPtrArray *results) {
    GString *script = begin(drawing);
    g_autoptr(GString) data = g_string_new(NULL);
    g_autoptr(GPtrArray) row_names = g_ptr_array_new_with_free_func(g_free),
                         column_names = g_ptr_array_new_with_free_func(g_free),
                         texts = g_ptr_array_new_with_free_func(g_free);
    /* In the benchmark's own order, which the skipped cases show too. */
    EACH (const cJSON, result, drawing->section->results)
        place_among(column_names, result, columns);
    EACH (const cJSON, result, results) {
        double value = measure_of(drawing->measure, result);
        g_autofree char *figure = figure_text(value), *caveat = caveats(result);
        g_ptr_array_add(
            texts, g_strconcat(json_is(result, drawing->measure->bound_key) ? drawing->measure->bound_mark : "",
                               figure, json_is(result, "cas_loop") ? " (CAS loop)" : "", caveat, NULL));
        g_string_append_printf(data, "%u %u %.7g %u\n", place_among(column_names, result, columns),
                               place_among(row_names, result, rows), value, texts->len);
    }
    assign_all(script, "labels", row_names, LABEL_CHARACTERS);
    assign_all(script, "heads", column_names, LABEL_CHARACTERS);
    assign_all(script, "texts", texts, G_MAXLONG);
    g_string_append_printf(script, "# column, row, value, text\n$data << END\n%sEND\nload \"heat.gp\"\n",
                           data->str);
}
