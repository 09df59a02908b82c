/* Finds each case of one run in another. It borrows from both. */
#pragma once

#include "report/section.h"

typedef struct {
    char *benchmark, *label;
    const Result *before, *after; /* one is NULL for a case that was added or has gone */
    const ResultFile *old_file, *new_file;
} CasePair;

/* That of the less steady result. Both runs must have the case. */
Steadiness pair_steadiness(const CasePair *pair);

/* In the order of the old file, with added cases last. Cases are the same in spite of a parameter that only
 * says how the whole run was built, and in spite of the number of threads that a launch had time for. */
GPtrArray *pairs_of(const ResultFile *old_file, const ResultFile *new_file);

/* The file has each case that the other has. */
bool file_covers(const ResultFile *file, const ResultFile *other);
