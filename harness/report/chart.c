#include "report/drawing.h"
#include "report/ranking.h"

#include <math.h>

enum { MOST_BARS = 120, MOST_LINES = 24, CLEAR_LINES = 7 };

static const Measure M_PER_CLOCK = {"throughput",
                                    "ops_per_clock_per_sm",
                                    "operations per clock per SM (higher is better)",
                                    "throughput_is_lower_bound",
                                    "≥ ",
                                    1,
                                    .has_peak = true},
                     M_PER_SECOND = {"throughput",
                                     "ops_per_second",
                                     "billions of operations a second, whole GPU (higher is better)",
                                     "throughput_is_lower_bound",
                                     "≥ ",
                                     1e-9},
                     M_REACHED = {"rates",
                                  "ops_per_clock_per_sm",
                                  "percent of the documented rate",
                                  "throughput_is_lower_bound",
                                  "≥ ",
                                  100,
                                  .of_documented = true},
                     M_LATENCY = {"latency",
                                  "latency_cycles",
                                  "latency in cycles (lower is better)",
                                  "latency_is_upper_bound",
                                  "≤ ",
                                  1},
                     M_BEYOND_LOAD = {"beyond-load",
                                      "latency_beyond_load_cycles",
                                      "cycles added to a following load (lower is better)",
                                      "latency_is_upper_bound",
                                      "≤ ",
                                      1},
                     M_INSTRUCTIONS = {"instructions",
                                       "instructions_per_op",
                                       "SASS instructions for each operation (compiled, not measured)",
                                       "",
                                       "",
                                       1};

static void chart_free(Chart *chart) {
    g_free(chart->name);
    g_free(chart->title);
    g_string_free(chart->script, TRUE);
    g_free(chart);
}

GPtrArray *charts_new(void) { return g_ptr_array_new_with_free_func((GDestroyNotify)chart_free); }

/* The parameter with the most values, and at least `least`, among those that are numbers or those that are not.
 */
static const char *widest_param(const Section *section, const GPtrArray *results, bool numeric, guint least,
                                const char *other_than) {
    const char *widest = NULL;
    EACH (const char, name, section->varying) {
        g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        bool suits = g_strcmp0(name, other_than) != 0;
        EACH (const cJSON, result, results) {
            suits = suits && numeric == !isnan(result_param_number(result, name));
            g_hash_table_add(values, result_param(result, name));
        }
        if (suits && g_hash_table_size(values) >= least) {
            least = g_hash_table_size(values);
            widest = name;
        }
    }
    return widest;
}

/* One chart while its lines can be told apart, and otherwise one for each point of the other parameters. */
static void add_lines(Drawing drawing, const GPtrArray *results, const char *x) {
    const char *const except[] = {x, NULL};
    g_autoptr(GPtrArray) all = results_grouped(drawing.section, results, LABEL_ALL, except),
                         points = results_grouped(drawing.section, results, LABEL_POINT, except);
    bool split = all->len > CLEAR_LINES && points->len > 1 && points->len < all->len;
    for (guint i = 0; i < (split ? points->len : 1); i++) {
        const GPtrArray *own = split ? points->pdata[i] : results;
        g_autoptr(GPtrArray) series = results_grouped(drawing.section, own, LABEL_ALL, except);
        g_autofree char *part = result_label(drawing.section, own->pdata[0], split ? LABEL_POINT : 0, except);
        drawing.part = part;
        for (guint at = 0; at < series->len; at += MOST_LINES)
            draw_lines(&drawing, x, (GPtrArray *const *)series->pdata + at, MIN(MOST_LINES, series->len - at));
    }
}

static void add_heat(Drawing drawing, const GPtrArray *results, const char *rows, const char *columns) {
    const char *const except[] = {rows, columns, NULL};
    g_autoptr(GPtrArray) maps = results_grouped(drawing.section, results, LABEL_ALL, except);
    EACH (const GPtrArray, map, maps) {
        g_autofree char *part = result_label(drawing.section, map->pdata[0], LABEL_ALL, except);
        drawing.part = part;
        draw_heat(&drawing, rows, columns, map);
    }
}

/* One chart for each point, where each has a ranking to show. */
static void add_bars(Drawing drawing, const GPtrArray *results) {
    g_autoptr(GPtrArray) points = results_grouped(drawing.section, results, LABEL_POINT, NULL);
    bool split = points->len > 1 && results->len >= 4 * points->len;
    for (guint i = 0; i < (split ? points->len : 1); i++) {
        const GPtrArray *own = split ? points->pdata[i] : results;
        g_autofree char *part =
            split ? result_label(drawing.section, own->pdata[0], LABEL_POINT, NULL) : g_strdup("");
        drawing.part = part;
        for (guint at = 0; at < own->len; at += MOST_BARS)
            draw_bars(&drawing, (const cJSON *const *)own->pdata + at, MIN(MOST_BARS, own->len - at));
    }
}

/* Lines along the optimisation level or a swept number, a heat map over two lists of words, or else bars. False
 * if nothing has the figure. */
static bool draw(Drawing drawing, const Measure *measure) {
    g_autoptr(GPtrArray) ranked = g_ptr_array_ref(drawing.section->results), results = g_ptr_array_new();
    EACH (cJSON, result, ranked)
        if (measure_of(measure, result) > 0 && measure_of(measure, result) < 1e30)
            g_ptr_array_add(results, result);
    if (results->len == 0)
        return false;
    drawing.measure = measure;
    const char *x = measure == &M_REACHED ? NULL : widest_param(drawing.section, results, true, 3, NULL);
    const char *rows = widest_param(drawing.section, results, false, 4, NULL),
               *columns = rows ? widest_param(drawing.section, results, false, 4, rows) : NULL;
    if (section_varies(drawing.section, "opt") && measure != &M_REACHED)
        add_lines(drawing, results, "opt");
    else if (columns)
        add_heat(drawing, results, rows, columns);
    else if (x)
        add_lines(drawing, results, x);
    else
        add_bars(drawing, results);
    return true;
}

void charts_add(GPtrArray *charts, const cJSON *file, const Section *section) {
    Drawing drawing = {charts, file, section, NULL, ""};
    bool memory = false;
    EACH (const cJSON, result, section->results)
        memory |= g_str_equal(json_text(result, "kind"), "memory");
    /* Latency is that of one chain in one warp, whatever the throughput loop was given. */
    bool occupancy = section_varies(section, "warps") || section_varies(section, "chains");
    if (draw(drawing, memory                               ? &M_PER_SECOND
                      : section->calibration && !occupancy ? &M_REACHED
                                                           : &M_PER_CLOCK)) {
        if (!occupancy)
            draw(drawing, &M_LATENCY);
        draw(drawing, &M_BEYOND_LOAD);
    } else if (!json_get(json_get(file, "device"), "sms"))
        draw(drawing, &M_INSTRUCTIONS);
}
