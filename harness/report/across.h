/* Sets one benchmark's GPUs beside each other. */
#pragma once

#include "report/collection.h"
#include "report/table.h"

/* A row for each case, with each series' figure and its ratio to the baseline. NULL unless two series have the
 * figure. */
Table *across_table(const Collection *collection, const Topic *topic, const Metric *metric);

/* To the baseline's result among `row`, the same case in each series. None for the baseline's own, or for NULL.
 */
Reading ratio_to_baseline(const Collection *collection, const GPtrArray *row, const Result *result,
                          const Metric *metric);

/* What stands in place of a figure that a result, which may be NULL, does not have. */
const char *why_missing(const Result *result);

/* The labels of the series that are not in `present`; "" if there are none. */
char *series_missing(const Collection *collection, const GPtrArray *present);
