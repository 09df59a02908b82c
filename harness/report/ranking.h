/* The table that ranks a section's variants. */
#pragma once

#include "report/provenance.h"
#include "report/section.h"
#include "report/table.h"

Table *ranking_table(const Section *section);

/* With a column that says what each result was checked against, which the other has for untimed ones alone. */
Table *ranking_table_in_full(const Section *section);
