/* What is written beside a bar or in a cell. */
#pragma once

#include "report/chart/chart.h"

/* The figure and its caveats. */
char *bar_text(const Quantity *quantity, const cJSON *result, Reading reading);

/* The ratio to the baseline's result among `row`, and the instructions; `in_full` names the commonest. */
char *bar_remark(const Drawing *drawing, const GPtrArray *row, const cJSON *result, bool in_full);
