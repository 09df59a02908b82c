/* Writes one chart's gnuplot script, in each of the kinds that plots/ can draw. */
#pragma once

#include "report/chart.h"

typedef struct {
    const char *name, *key, *axis;
    const char *bound_key, *bound_mark; /* says that the figure is only a bound */
    double scale;
    bool of_documented; /* shown as a share of the documented rate */
    bool has_peak;
} Measure;

typedef struct {
    GPtrArray *charts;
    const cJSON *file;
    const Section *section;
    const Measure *measure;
    const char *part; /* which part of the section it shows; may be empty */
} Drawing;

double measure_of(const Measure *measure, const cJSON *result);

void draw_bars(const Drawing *drawing, const cJSON *const *results, guint count);

/* Each series is an array of results. With a part, a line's label leaves the point's parameters to the title.
 */
void draw_lines(const Drawing *drawing, const char *x, GPtrArray *const *series, guint count);
void draw_heat(const Drawing *drawing, const char *rows, const char *columns, const GPtrArray *results);
