/* What is written beside a bar or in a cell. */
#pragma once

#include "report/chart/chart.h"

/* The figure and its caveats. */
char *bar_text(const Metric *metric, const Result *result, Reading reading);

/* The ratio to the baseline's result among `row`, and the instructions; `in_full` names the commonest. */
char *bar_remark(const ChartSpec *spec, const GPtrArray *row, const Result *result, bool in_full);
