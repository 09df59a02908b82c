#include "report/chart/choose.h"

#include "report/chart/bars.h"
#include "report/chart/curves.h"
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
    EACH (const Result, result, results) {
        const Param *param = result_param(result, name);
        if (!param || (numeric ? !(fabs(param->number) < 1e18) : !isnan(param->number) || !*param->text))
            return 0;
        g_hash_table_add(values, g_strdup(param->text));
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
static void add_lines(ChartSpec spec, const GPtrArray *results, const char *x) {
    const char *const except[] = {x, NULL};
    g_autoptr(GPtrArray) all = results_grouped(spec.section, results, LABEL_ALL, except),
                         points = results_grouped(spec.section, results, LABEL_POINT, except);
    bool split = all->len > CLEAR_CURVES - 2 && points->len > 1 && points->len < all->len;
    for (guint i = 0; i < (split ? points->len : 1); i++) {
        const GPtrArray *own = split ? points->pdata[i] : results;
        g_autofree char *part = result_label(spec.section, own->pdata[0], split ? LABEL_POINT : 0, except);
        spec.part = part;
        draw_lines(spec, x, own);
    }
}

static void add_heat(ChartSpec spec, const GPtrArray *results, const char *rows, const char *columns) {
    const char *const except[] = {rows, columns, NULL};
    g_autoptr(GPtrArray) maps = results_grouped(spec.section, results, LABEL_ALL, except);
    EACH (const GPtrArray, map, maps) {
        g_autofree char *part = result_label(spec.section, map->pdata[0], LABEL_ALL, except);
        g_autoptr(GPtrArray) among = series_among(spec.collection, map);
        spec.part = part;
        EACH (const Series, series, among) {
            g_autoptr(GPtrArray) own = results_in(spec.collection, map, series);
            spec.only = spec.collection->series->len > 1 ? series : NULL;
            draw_heat(&spec, rows, columns, own);
        }
    }
}

/* One chart for each point, where each has a ranking to show. */
static void add_bars(ChartSpec spec, const GPtrArray *having) {
    const Section *section = spec.section;
    g_autoptr(GPtrArray) drawn_points = results_grouped(section, having, LABEL_POINT, NULL),
                         cases = results_grouped(section, having, LABEL_ALL, NULL),
                         points = results_grouped(section, section->results, LABEL_POINT, NULL);
    if (section->overview || drawn_points->len == 1 || cases->len < 4 * drawn_points->len) {
        draw_bars(spec, section->results);
        return;
    }
    EACH (const GPtrArray, point, points) {
        g_autofree char *part = result_label(section, point->pdata[0], LABEL_POINT, NULL);
        spec.part = part;
        draw_bars(spec, point);
    }
}

/* Lines along the optimisation level or a swept number, a heat map over two lists of words, or else bars.
 * Returns false if nothing has the figure. */
static bool draw(ChartSpec spec, const Metric *metric) {
    const Section *section = spec.section;
    g_autoptr(GPtrArray) results = results_having(section->results, metric);
    if (results->len == 0)
        return false;
    spec.metric = metric;
    spec.title = section->calibration && metric != &REACHED ? "Single instructions" : NULL;
    const char *opt = BUILD_PARAMS[PARAM_OPT].name;
    const char *x = section_varies(section, opt) && values_of(results, opt, false) > 1 ? opt : NULL,
               *rows = x ? NULL : widest_param(section, results, false, 4, NULL),
               *columns = rows ? widest_param(section, results, false, 4, rows) : NULL;
    x = x || columns ? x : widest_param(section, results, true, 3, NULL);
    if (section->overview || metric == &REACHED || (!x && !columns))
        add_bars(spec, results);
    else if (x)
        add_lines(spec, results, x);
    else
        add_heat(spec, results, rows, columns);
    return true;
}

static guint series_having(const ChartSpec *spec, const Metric *metric) {
    g_autoptr(GPtrArray) results = results_having(spec->section->results, metric),
                         among = series_among(spec->collection, results);
    return among->len;
}

static bool varies_parallelism(const Section *section) {
    EACH (const char, name, section->varying)
        if (section_param_spec(section, name)->is_parallelism)
            return true;
    return false;
}

/* It is the speed of some result, or stands in for a speed that the result lacks. */
static bool shows_speed(const Section *section, const Metric *metric) {
    EACH (const Result, result, section->results)
        if (result_has(result, metric) &&
            metric == (isnan(result_speed(result)) ? &PER_CLOCK : result->kind->speed))
            return true;
    return false;
}

/* `as_shares` says that the throughput per clock is already drawn, as a share of the documented rate. */
static bool deserves_chart(const ChartSpec *spec, const Metric *metric, bool as_shares) {
    bool is_speed = shows_speed(spec->section, metric) && !(as_shares && metric == &PER_CLOCK);
    /* One GPU gets the throughput that suits the kind of operation. Several get both: the architecture's and
     * the card's. */
    if (metric == &PER_CLOCK || metric == &PER_SECOND)
        return is_speed || series_having(spec, metric) > 1;
    /* Latency is that of one chain in one warp, whatever the throughput loop was given. */
    return is_speed || metric->loop != FROM_LATENCY_LOOP || !varies_parallelism(spec->section);
}

static bool was_timed(const Section *section) {
    EACH (const Result, result, section->results)
        EACH_IN (const Figure, figure, result->figures)
            if (result->source != ORIGIN_COMPILED && figure->metric != &INSTRUCTIONS)
                return true;
    return false;
}

static void draw_section(ChartSpec spec) {
    const Section *section = spec.section;
    bool as_shares = section->calibration && !varies_parallelism(section) && draw(spec, &REACHED);
    EACH (const Metric, metric, metrics_all())
        if (metric != &INSTRUCTIONS && deserves_chart(&spec, metric, as_shares))
            draw(spec, metric);
    draw_curves(spec);
    /* Otherwise the count stands beside each bar. */
    if (!was_timed(section))
        draw(spec, &INSTRUCTIONS);
}

/* Only then is a ranking across benchmarks fair: nothing but the code sets them apart. */
static bool is_bound_by_instructions(const Section *section) {
    EACH (const ResultKind, kind, section->kinds)
        if (!kind->bound_by_instructions)
            return false;
    return true;
}

static bool is_small(const Section *section) {
    g_autoptr(GPtrArray) cases = results_grouped(section, section->results, LABEL_ALL, NULL);
    return cases->len <= SMALL_BENCHMARK && !section->calibration && is_bound_by_instructions(section) &&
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
        draw_section((ChartSpec){gallery, collection, family, NULL, overview, .part = ""});
    EACH (const Topic, topic, family->topics)
        if (!ranked_together || !is_small(topic->section))
            draw_section((ChartSpec){gallery, collection, family, topic, topic->section, .part = ""});
}

void charts_choose(Gallery *gallery, const Collection *collection) {
    EACH (const Family, family, collection->families)
        draw_family(gallery, collection, family);
}
