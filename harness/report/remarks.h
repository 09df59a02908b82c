/* The notes under a ranking. */
#pragma once

#include "report/section.h"
#include "report/table.h"

/* Reasons, doubts and identical code, among the results that are compared at one point. */
void remark_on_point(Table *table, const Section *section, const GPtrArray *point);

/* What holds for the whole section, and what the marks in its cells mean. */
void remark_on_marks(Table *table, const Section *section);
