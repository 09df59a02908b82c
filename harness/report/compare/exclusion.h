/* The patterns of --except: one that picks benchmarks, or such a one, a colon and a variant's exact name. */
#pragma once

#include "report/compare/pairing.h"

/* Removes the results that the pattern matches, and returns how many. */
guint exclusion_apply(ResultFile *file, const char *pattern);

/* The options that leave out `unwanted`, which are some of `pairs`, quoted for a shell. NULL if they would be
 * too many to read. */
char *exclusion_options(const GPtrArray *unwanted, const GPtrArray *pairs);
