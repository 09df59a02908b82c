/* Names the series of a report, and finds one by its name. */
#pragma once

#include "report/collection.h"

/* A series takes its file's label if there is one, and else its card's name, or the architecture that it was
 * compiled for. Those that would be alike add their file's name, and failing that a number. */
bool labels_assign(const GPtrArray *all, const GPtrArray *files, char *const *labels, GError **error);

/* By label or path; if `wanted` is NULL, the first that was measured. */
const Series *baseline_among(const GPtrArray *all, const char *wanted, GError **error);
