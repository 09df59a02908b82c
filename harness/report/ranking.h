/* The table that ranks a section's variants. */
#pragma once

#include "report/section.h"
#include "report/table.h"

Table *ranking_table(const Section *section);

/* The section's results by point, and within one from best to worst. Only `ok` can come first. */
GPtrArray *ranking_order(const Section *section);

/* The GPU, its clock and the compiler, or that nothing was timed. */
char *provenance(const cJSON *file);
