#include "report/chart/choose.h"

#include "report/chart/bars.h"
#include "report/chart/errors.h"
#include "report/chart/heat.h"
#include "report/chart/lines.h"
#include "report/chart/panels.h"

#include <math.h>

enum {
    SMALL_BENCHMARK = 16, /* cases */
    MANY_BENCHMARKS = 8,  /* so many small ones in a family are ranked together */
    MOST_WORDS = 24       /* along one side of a chart */
};

/* How many values of the kind a parameter has; none unless every result has one. */
static guint values_of(const GPtrArray *results, const char *name, bool numeric) {
    g_autoptr(GHashTable) values = names_new();
    EACH (const cJSON, result, results) {
        const cJSON *value = json_get(json_get(result, "params"), name);
        if (numeric ? !(fabs(result_param_number(result, name)) < 1e18) : !cJSON_IsString(value))
            return 0;
        g_hash_table_add(values, json_scalar(value));
    }
    return numeric || g_hash_table_size(values) <= MOST_WORDS ? g_hash_table_size(values) : 0;
}

/* The parameter with the most values, and at least `least`, among those that are numbers or those that are not.
 */
static const char *widest_param(const Section *section, const GPtrArray *results, bool numeric, guint least,
                                const char *other_than) {
    const char *widest = NULL;
    EACH (const char, name, section->varying) {
        guint count = g_strcmp0(name, other_than) ? values_of(results, name, numeric) : 0;
        if (count >= least) {
            least = count + 1;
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
    bool split = all->len > CLEAR_CURVES - 2 && points->len > 1 && points->len < all->len;
    for (guint i = 0; i < (split ? points->len : 1); i++) {
        const GPtrArray *own = split ? points->pdata[i] : results;
        g_autofree char *part = result_label(drawing.section, own->pdata[0], split ? LABEL_POINT : 0, except);
        drawing.part = part;
        draw_lines(drawing, x, own);
    }
}

static void add_heat(Drawing drawing, const GPtrArray *results, const char *rows, const char *columns) {
    const char *const except[] = {rows, columns, NULL};
    g_autoptr(GPtrArray) maps = results_grouped(drawing.section, results, LABEL_ALL, except);
    EACH (const GPtrArray, map, maps) {
        g_autofree char *part = result_label(drawing.section, map->pdata[0], LABEL_ALL, except);
        g_autoptr(GPtrArray) among = series_among(drawing.collection, map);
        drawing.part = part;
        EACH (const Series, series, among) {
            g_autoptr(GPtrArray) own = results_in(drawing.collection, map, series);
            drawing.only = drawing.collection->series->len > 1 ? series : NULL;
            draw_heat(&drawing, rows, columns, own);
        }
    }
}

/* One chart for each point, where each has a ranking to show. */
static void add_bars(Drawing drawing, const GPtrArray *having) {
    const Section *section = drawing.section;
    g_autoptr(GPtrArray) drawn_points = results_grouped(section, having, LABEL_POINT, NULL),
                         cases = results_grouped(section, having, LABEL_ALL, NULL),
                         points = results_grouped(section, section->results, LABEL_POINT, NULL);
    if (section->overview || drawn_points->len == 1 || cases->len < 4 * drawn_points->len) {
        draw_bars(drawing, section->results);
        return;
    }
    EACH (const GPtrArray, point, points) {
        g_autofree char *part = result_label(section, point->pdata[0], LABEL_POINT, NULL);
        drawing.part = part;
        draw_bars(drawing, point);
    }
}

/* Lines along the optimisation level or a swept number, a heat map over two lists of words, or else bars.
 * Returns false if nothing has the figure. */
static bool draw(Drawing drawing, const Quantity *quantity) {
    const Section *section = drawing.section;
    g_autoptr(GPtrArray) results = results_having(section->results, quantity);
    if (results->len == 0)
        return false;
    drawing.quantity = quantity;
    drawing.title = section->calibration && quantity != &REACHED ? "Single instructions" : NULL;
    const char *x = section_varies(section, "opt") && values_of(results, "opt", false) > 1 ? "opt" : NULL,
               *rows = x ? NULL : widest_param(section, results, false, 4, NULL),
               *columns = rows ? widest_param(section, results, false, 4, rows) : NULL;
    x = x || columns ? x : widest_param(section, results, true, 3, NULL);
    if (section->overview || quantity == &REACHED || (!x && !columns))
        add_bars(drawing, results);
    else if (x)
        add_lines(drawing, results, x);
    else
        add_heat(drawing, results, rows, columns);
    return true;
}

static guint series_having(const Drawing *drawing, const Quantity *quantity) {
    g_autoptr(GPtrArray) results = results_having(drawing->section->results, quantity),
                         among = series_among(drawing->collection, results);
    return among->len;
}

static bool is_memory(const Section *section) {
    EACH (const cJSON, result, section->results)
        if (result_is_memory(result))
            return true;
    return false;
}

/* One GPU gets the throughput that suits the kind of operation. Several get both: the architecture's and the
 * card's. */
static void draw_section(Drawing drawing) {
    const Section *section = drawing.section;
    /* Latency is that of one chain in one warp, whatever the throughput loop was given. */
    bool occupancy = section_varies(section, "warps") || section_varies(section, "chains"),
         memory = is_memory(section);
    guint cards = series_having(&drawing, &PER_SECOND);
    bool as_shares = section->calibration && !occupancy && draw(drawing, &REACHED);
    if (series_having(&drawing, &PER_CLOCK) > 1 || (!as_shares && !(memory && cards)))
        draw(drawing, &PER_CLOCK);
    if (cards > 1 || memory)
        draw(drawing, &PER_SECOND);
    if (!occupancy)
        draw(drawing, &LATENCY);
    draw(drawing, &BEYOND_LOAD);
    draw_errors(drawing);
    bool timed = false;
    EACH (const cJSON, result, section->results)
        timed |= !result_is_from(result, "compiled") &&
                 (json_get(result, PER_CLOCK.key) || json_get(result, LATENCY.key));
    if (!timed)
        draw(drawing, &INSTRUCTIONS);
}

static bool is_small(const Section *section) {
    g_autoptr(GPtrArray) cases = results_grouped(section, section->results, LABEL_ALL, NULL);
    return cases->len <= SMALL_BENCHMARK && !section->calibration && !is_memory(section) &&
           !widest_param(section, section->results, true, 3, NULL);
}

static void draw_family(Gallery *gallery, const Collection *collection, const Family *family) {
    g_autoptr(GPtrArray) small = g_ptr_array_new();
    EACH (const Topic, topic, family->topics)
        if (is_small(topic->section))
            g_ptr_array_add(small, topic->section);
    bool ranked_together = small->len >= MANY_BENCHMARKS;
    g_autoptr(Section) overview = ranked_together ? section_joined(family->name, small, true) : NULL;
    if (overview)
        draw_section((Drawing){gallery, collection, family, overview, .part = ""});
    EACH (const Topic, topic, family->topics)
        if (!ranked_together || !is_small(topic->section))
            draw_section((Drawing){gallery, collection, topic, topic->section, .part = ""});
}

void charts_choose(Gallery *gallery, const Collection *collection) {
    EACH (const Family, family, collection->families)
        draw_family(gallery, collection, family);
}
