/* The table that ranks a section's variants. */
#pragma once

#include "report/section.h"
#include "report/table.h"

Table *ranking_table(const Section *section);

/* The section's results by point, and within one from best to worst. Only `ok` can come first. */
GPtrArray *ranking_order(const Section *section);

/* For a wrong result, the other builds of its variant that are right; NULL if it is not wrong, or none is. */
char *builds_that_are_right(const Section *section, const cJSON *result);

/* The GPU, its clock and the compiler, or that nothing was timed. */
char *provenance(const cJSON *file);
