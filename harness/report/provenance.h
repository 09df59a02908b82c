/* Says where a file's figures come from. */
#pragma once

#include "model/result.h"

/* The GPU, its clock and the compilers, or that nothing was timed. */
char *provenance(const cJSON *file);

/* The same for some of its results, all from one source and for the architecture `arch`. */
char *provenance_of(const cJSON *file, const GPtrArray *results, const char *arch);

/* A result's entry in `code`, the items of its file's array of that name; NULL if it has none. */
const cJSON *result_code(const cJSON *result, const GPtrArray *code);
