/* Ranks cases as rows of bars, with a bar for each series. */
#pragma once

#include "report/chart/chart.h"

/* `results` also holds those without the figure, so that a row can say why. A long ranking takes several
 * charts.
 */
void draw_bars(ChartSpec spec, const GPtrArray *results);
