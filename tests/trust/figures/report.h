/* Comparisons as text. Each array is of Comparison. */
#pragma once

#include "agreement.h"

/* The disagreements, how wide the bands are, and the verdict. */
void report_append(GString *report, const GArray *comparisons, const Outcome *outcome);

/* A line for every subject. */
char *report_table(const GArray *comparisons);
