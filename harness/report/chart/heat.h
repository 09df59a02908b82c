/* Draws one series' figures over two parameters whose values are words, as a grid of shaded cells. */
#pragma once

#include "report/chart/chart.h"

/* Every result has the figure, and belongs to the drawing's only series. */
void draw_heat(const Drawing *drawing, const char *rows, const char *columns, const GPtrArray *results);
