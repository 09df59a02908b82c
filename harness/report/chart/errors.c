#include "report/chart/errors.h"

#include "report/chart/panels.h"

#include <math.h>

/* A double has no exponent beyond this. */
enum { FARTHEST_EXPONENT = 1100 };

typedef struct {
    const char *name, *title, *axis;
    PanelAxes axes;
    bool (*has)(const Result *result);
    void (*add_points)(Panels *panels, Chart *chart, const Result *result);
} ErrorChart;

/* Beyond this an axis would overflow. */
static bool is_error(double error) { return error >= 0 && error < 1e250; }

static bool has_speed_and_error(const Result *result) {
    return result_has(result, &PER_CLOCK) && is_error(result->accuracy.where_timed.max_error_ulps);
}

static void add_speed_and_error(Panels *panels, Chart *chart, const Result *result) {
    chart_shows(chart, result, (Reading){0});
    panels_point(panels, result->accuracy.where_timed.max_error_ulps, reading_of(&PER_CLOCK, result));
    if (reading_of(&PER_CLOCK, result).bound == AT_LEAST)
        chart_note(chart, "Some throughputs are lower bounds, which the tables mark.");
}

static bool has_profile(const Result *result) {
    const ProfileRecord *profile = &result->accuracy.profile;
    bool any = false;
    EACH_IN (const double, error, profile->max_error_ulps)
        any |= is_error(*error);
    return any && fabs(profile->first_exponent) < FARTHEST_EXPONENT &&
           profile->max_error_ulps->len < 2 * FARTHEST_EXPONENT;
}

static void add_profile(Panels *panels, Chart *chart, const Result *result) {
    const ProfileRecord *profile = &result->accuracy.profile;
    double exponent = profile->first_exponent + 0.5;
    chart_shows(chart, result, (Reading){0});
    chart_note(
        chart,
        "Each point covers one power of two, and the axis is stretched near 1. A gap has no finite error.");
    EACH_IN (const double, error, profile->max_error_ulps) {
        double value = is_error(*error) ? *error : NAN;
        panels_point(panels, exponent++, (Reading){value, value, value});
    }
}

static const ErrorChart ERROR_CHARTS[] = {
    {"speed-against-error",
     "speed against error",
     "operations per clock per SM (higher is better)",
     {"largest error in ULP on the inputs that were timed (lower is better)", X_ERRORS},
     has_speed_and_error,
     add_speed_and_error},
    {"error-along-range",
     "error along the input's range",
     "largest error in ULP (lower is better)",
     {"magnitude of the operand", X_EXPONENTS, .y_errors = true},
     has_profile,
     add_profile}};

static void add_panel(Panels *panels, Chart *chart, const ChartSpec *spec, const ErrorChart *kind,
                      const GPtrArray *point, GPtrArray *variants) {
    const Result *first = point->pdata[0];
    g_autofree char *label = result_label(spec->section, first, LABEL_POINT, NULL);
    const char *operand = kind->axes.y_errors ? first->accuracy.profile.operand : "";
    g_autofree char *title =
        g_strconcat(label, *label && *operand ? ", " : "", *operand ? "along " : "", operand, NULL);
    panels_add(panels, title);
    EACH (const Result, result, point) {
        char *variant = result_label(spec->section, result, LABEL_VARIANT | LABEL_BUILDS, NULL);
        g_autofree char *caveats = result_caveats(result, (Reading){0}),
                        *key = g_strconcat(variant, caveats, NULL);
        panels_curve(
            panels, key,
            (CurveStyle){CURVE_VARIANT, texts_place(variants, variant), look_of(result, (Reading){0})});
        kind->add_points(panels, chart, result);
    }
}

static void draw_kind(ChartSpec spec, const ErrorChart *kind, const GPtrArray *results, GPtrArray *variants) {
    g_autoptr(GPtrArray) having = g_ptr_array_new();
    EACH (Result, result, results)
        if (kind->has(result))
            g_ptr_array_add(having, result);
    g_autoptr(GPtrArray) points = results_grouped(spec.section, having, LABEL_POINT, NULL);
    spec.title = kind->title;
    spec.pages = (points->len + MOST_PANELS - 1) / MOST_PANELS;
    for (guint at = 0; at < points->len; at += MOST_PANELS, spec.page++) {
        Chart *chart = chart_begin(&spec, kind->name, kind->axis);
        Panels *panels = panels_new(chart);
        for (guint i = at; i < MIN(points->len, at + MOST_PANELS); i++)
            add_panel(panels, chart, &spec, kind, points->pdata[i], variants);
        panels_finish(panels, &spec, kind->axes);
    }
}

void draw_errors(ChartSpec spec) {
    g_autoptr(GPtrArray) variants = texts_new();
    EACH (const Series, series, spec.collection->series) {
        g_autoptr(GPtrArray) results = results_in(spec.collection, spec.section->results, series);
        spec.only = spec.collection->series->len > 1 ? series : NULL;
        for (gsize i = 0; i < G_N_ELEMENTS(ERROR_CHARTS); i++)
            draw_kind(spec, &ERROR_CHARTS[i], results, variants);
    }
}
