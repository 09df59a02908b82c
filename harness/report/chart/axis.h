/* The range and the tics of an axis. */
#pragma once

#include "report/chart/script.h"

/* As scaled() in plots/style.gp takes them. */
typedef enum {
    LINEAR,
    LOGARITHMIC,
    LOGARITHMIC_FROM_ZERO, /* in 1 + x */
    STRETCHED              /* near zero, for exponents: most of what happens to a function happens near 1 */
} AxisScale;

typedef struct {
    AxisScale scale;
    double low, high;
    GArray *tics;
    GPtrArray *texts;
} ChartAxis;

/* Each covers the values from `least` to `most`, with no more tics than fit in `pixels` along a horizontal
 * axis.
 */
ChartAxis axis_linear(double least, double most, double pixels); /* from zero */
ChartAxis axis_of_errors(double most, double pixels);
ChartAxis axis_of_exponents(double least, double most, double pixels); /* of two */

/* These are logarithmic if the values span a wide range. */
ChartAxis axis_of_figures(double least, double most, double pixels);
ChartAxis axis_of_counts(double least, double most, double pixels);

/* The words stand at 1, 2, 3 and so on. */
ChartAxis axis_of_words(const GPtrArray *words, double pixels);

void axis_clear(ChartAxis *axis);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChartAxis, axis_clear)

/* For the letter x, sets the arrays x_scale, x_low and x_high by panel; and x_tics and x_texts, of which each
 * panel's begin at x_first. */
void script_axes(GString *script, char letter, const ChartAxis *axes, guint count);
