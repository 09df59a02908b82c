#include "report/chart/curves.h"

#include "report/chart/panels.h"

#include <math.h>

/* A double has no exponent beyond this. */
enum { FARTHEST_EXPONENT = 1100 };

typedef struct {
    const char *name, *title, *axis;
    PanelAxes axes;
    bool (*has)(const Result *result);
    void (*add_points)(Panels *panels, Chart *chart, const Result *result);
} CurveChart;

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

/* The exponent of a band's middle, on the side of zero that has this sign; NaN for the other side. */
static double band_exponent(const BandRecord *band, int sign) {
    const double inner = fmin(sign * band->from, sign * band->to),
                 outer = fmax(sign * band->from, sign * band->to);
    return outer > 0 && isfinite(outer) && band->ops_per_clock_per_sm > 0
               ? (log2(inner > 0 ? inner : outer) + log2(outer)) / 2 - (inner <= 0)
               : NAN;
}

static bool has_bands(const Result *result, int sign) {
    EACH_IN (const BandRecord, band, result->bands)
        if (!isnan(band_exponent(band, sign)))
            return true;
    return false;
}

static void add_bands(Panels *panels, Chart *chart, const Result *result, int sign) {
    chart_shows(chart, result, (Reading){0});
    chart_note(chart,
               "Each point is a brief timing on one band of magnitudes, and the axis is stretched near 1.");
    EACH_IN (const BandRecord, band, result->bands) {
        const double rate = band->ops_per_clock_per_sm;
        if (!isnan(band_exponent(band, sign)))
            panels_point(panels, band_exponent(band, sign), (Reading){rate, rate, rate});
    }
}

static bool has_positive(const Result *result) { return has_bands(result, 1); }
static bool has_negative(const Result *result) { return has_bands(result, -1); }
static void add_positive(Panels *panels, Chart *chart, const Result *result) {
    add_bands(panels, chart, result, 1);
}
static void add_negative(Panels *panels, Chart *chart, const Result *result) {
    add_bands(panels, chart, result, -1);
}

static const CurveChart CURVE_CHARTS[] = {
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
     add_profile},
    {"cost-along-range",
     "throughput along the input's range",
     "operations per clock per SM (higher is better)",
     {"magnitude of the positive operands", X_EXPONENTS},
     has_positive,
     add_positive},
    {"cost-along-negative-range",
     "throughput along the input's negative range",
     "operations per clock per SM (higher is better)",
     {"magnitude of the negative operands", X_EXPONENTS},
     has_negative,
     add_negative}};

static void add_panel(Panels *panels, Chart *chart, const ChartSpec *spec, const CurveChart *kind,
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

static void draw_kind(ChartSpec spec, const CurveChart *kind, const GPtrArray *results, GPtrArray *variants) {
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

void draw_curves(ChartSpec spec) {
    g_autoptr(GPtrArray) variants = texts_new();
    EACH (const Series, series, spec.collection->series) {
        g_autoptr(GPtrArray) results = results_in(spec.collection, spec.section->results, series);
        spec.only = spec.collection->series->len > 1 ? series : NULL;
        for (gsize i = 0; i < G_N_ELEMENTS(CURVE_CHARTS); i++)
            draw_kind(spec, &CURVE_CHARTS[i], results, variants);
    }
}
