/* Names the settings in which two runs differ. */
#pragma once

#include "report/compare/pairing.h"
#include "report/table.h"

/* Appends to a list those that belong in the case's row, as "threads 64 -> 32". */
void differences_append(GString *details, const CasePair *pair);

/* Adds a note for each, of the runs or of any of their cases. */
void differences_note(Table *table, const GPtrArray *pairs);
