/* Draws figures as lines along a parameter. */
#pragma once

#include "report/chart/chart.h"

/* Every result has the figure. One series with few lines gets one panel. Otherwise each line gets its own, with
 * a curve for each series. */
void draw_lines(ChartSpec spec, const char *x, const GPtrArray *results);
