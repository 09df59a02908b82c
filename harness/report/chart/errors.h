/* Draws approximate functions' errors: against their speed, and along their input's range. */
#pragma once

#include "report/chart/chart.h"

/* Both charts for each series whose results in the section have an accuracy, with a panel for each function. */
void draw_errors(ChartSpec spec);
