/* Draws what each result holds beside its figures: its error against its speed, and its error and its cost
 * along its input's range. */
#pragma once

#include "report/chart/chart.h"

/* Each chart for each series whose results in the section have what it shows, with a panel for each function.
 */
void draw_curves(ChartSpec spec);
