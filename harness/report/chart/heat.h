/* Draws one series' figures over two parameters whose values are words, as a grid of shaded cells. */
#pragma once

#include "report/chart/chart.h"

/* Every result has the figure, and belongs to the series `spec->only`. */
void draw_heat(const ChartSpec *spec, const char *rows, const char *columns, const GPtrArray *results);
