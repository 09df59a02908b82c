/* Picks results by the patterns that pick benchmarks from the catalog. */
#pragma once

#include "model/result.h"

/* Removes from each ResultFile the results that no pattern (a string) matches, unless there are no
 * patterns. A pattern that matches nothing in any file is an error. */
bool patterns_apply(const GPtrArray *patterns, const GPtrArray *files, GError **error);
