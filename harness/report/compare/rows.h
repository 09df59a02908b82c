/* The rows of a comparison's table. */
#pragma once

#include "report/compare/change.h"
#include "report/table.h"

typedef struct {
    const CasePair *pair;
    Change change;
} JudgedPair;

/* Adds those of one verdict (JudgedPair). Unless `all` is asked for, it leaves out what is quite the same, and
 * counts a long list of cases that came or went. */
void rows_add(Table *table, const GArray *entries, bool all);
