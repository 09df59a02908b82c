/* Finds each case of one run in another. It borrows from both. */
#pragma once

#include "report/section.h"

typedef struct {
    char *benchmark, *label;
    const Result *before, *after; /* one is NULL for a case that was added or lost */
} CasePair;

/* In the order of the old file, with added cases last. Cases are the same in spite of a parameter that only
 * says how the whole run was built, and in spite of the number of threads that a launch had time for. */
GPtrArray *pairs_of(const ResultFile *old_file, const ResultFile *new_file);
