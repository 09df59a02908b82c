/* The mutants that equivalent.txt lists as unable to change a result. Its head gives the format. */
#pragma once

#include "json.h"

GPtrArray *equivalents_read(const char *tree, GError **error);

/* The reason given for a variant of the manifest, or NULL. */
const char *equivalent_reason(const GPtrArray *equivalents, const cJSON *variant);
