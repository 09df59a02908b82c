#include "report/chart/errors.h"

#include "report/chart/panels.h"
#include "report/accuracy.h"

#include <math.h>

/* A double has no exponent beyond this. */
enum { FARTHEST_EXPONENT = 1100 };

typedef struct {
    const char *name, *title, *axis;
    PanelAxes axes;
    bool (*has)(const cJSON *result);
    void (*add_points)(Panels *panels, Chart *chart, const cJSON *result);
} ErrorChart;

/* Beyond this an axis would overflow. */
static bool is_error(const cJSON *item) {
    return cJSON_IsNumber(item) && item->valuedouble >= 0 && item->valuedouble < 1e250;
}

static bool has_speed_and_error(const cJSON *result) {
    return result_has(result, &PER_CLOCK) && is_error(json_at(result, "accuracy.where_timed.max_error_ulps"));
}

static void add_speed_and_error(Panels *panels, Chart *chart, const cJSON *result) {
    chart_shows(chart, result, (Reading){0});
    panels_point(panels, error_ulps(result, "where_timed"), reading_of(&PER_CLOCK, result));
    if (reading_of(&PER_CLOCK, result).bound == AT_LEAST)
        chart_note(chart, "Some throughputs are lower bounds, which the tables mark.");
}

static bool has_profile(const cJSON *result) {
    const cJSON *profile = json_at(result, "accuracy.profile"), *errors = json_get(profile, "max_error_ulps"),
                *error = NULL;
    bool any = false;
    cJSON_ArrayForEach (error, errors)
        any |= is_error(error);
    return any && fabs(json_number(profile, "first_exponent")) < FARTHEST_EXPONENT &&
           cJSON_GetArraySize(errors) < 2 * FARTHEST_EXPONENT;
}

static void add_profile(Panels *panels, Chart *chart, const cJSON *result) {
    const cJSON *profile = json_at(result, "accuracy.profile"), *error = NULL;
    double exponent = json_number(profile, "first_exponent") + 0.5;
    chart_shows(chart, result, (Reading){0});
    chart_note(
        chart,
        "Each point covers one power of two, and the axis is stretched near 1. A gap has no finite error.");
    cJSON_ArrayForEach (error, json_get(profile, "max_error_ulps")) {
        double value = is_error(error) ? error->valuedouble : NAN;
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

static void add_panel(Panels *panels, Chart *chart, const Drawing *drawing, const ErrorChart *kind,
                      const GPtrArray *point, GPtrArray *variants) {
    g_autofree char *label = result_label(drawing->section, point->pdata[0], LABEL_POINT, NULL);
    const char *operand =
        kind->axes.y_errors ? json_text(json_at(point->pdata[0], "accuracy.profile"), "operand") : "";
    g_autofree char *title =
        g_strconcat(label, *label && *operand ? ", " : "", *operand ? "along " : "", operand, NULL);
    panels_add(panels, title);
    EACH (const cJSON, result, point) {
        char *variant = result_label(drawing->section, result, LABEL_VARIANT | LABEL_BUILDS, NULL);
        g_autofree char *caveats = result_caveats(result, (Reading){0}),
                        *key = g_strconcat(variant, caveats, NULL);
        panels_curve(panels, key,
                     (Pen){INK_VARIANT, texts_place(variants, variant), look_of(result, (Reading){0})});
        kind->add_points(panels, chart, result);
    }
}

static void draw_kind(Drawing drawing, const ErrorChart *kind, const GPtrArray *results, GPtrArray *variants) {
    g_autoptr(GPtrArray) having = g_ptr_array_new();
    EACH (cJSON, result, results)
        if (kind->has(result))
            g_ptr_array_add(having, result);
    g_autoptr(GPtrArray) points = results_grouped(drawing.section, having, LABEL_POINT, NULL);
    drawing.title = kind->title;
    drawing.pages = (points->len + MOST_PANELS - 1) / MOST_PANELS;
    for (guint at = 0; at < points->len; at += MOST_PANELS, drawing.page++) {
        Chart *chart = chart_begin(&drawing, kind->name, kind->axis);
        Panels *panels = panels_new(chart);
        for (guint i = at; i < MIN(points->len, at + MOST_PANELS); i++)
            add_panel(panels, chart, &drawing, kind, points->pdata[i], variants);
        panels_finish(panels, &drawing, kind->axes);
    }
}

void draw_errors(Drawing drawing) {
    g_autoptr(GPtrArray) variants = texts_new();
    EACH (const Series, series, drawing.collection->series) {
        g_autoptr(GPtrArray) results = results_in(drawing.collection, drawing.section->results, series);
        drawing.only = drawing.collection->series->len > 1 ? series : NULL;
        for (gsize i = 0; i < G_N_ELEMENTS(ERROR_CHARTS); i++)
            draw_kind(drawing, &ERROR_CHARTS[i], results, variants);
    }
}
