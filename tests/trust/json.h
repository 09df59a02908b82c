/* Reading JSON. Results are read as any user's script would read them, and not through the harness's model,
 * which is under test. */
#pragma once

#include "base/base.h"

#include <cJSON.h>

enum { LARGEST_FILE = 1 << 28 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

cJSON *json_read(const char *path, GError **error);

/* Each takes a NULL object. What is absent is NULL, "", 0 or false. */
const cJSON *json_member(const cJSON *object, const char *key);
const char *json_text(const cJSON *object, const char *key);
double json_number(const cJSON *object, const char *key);
bool json_flag(const cJSON *object, const char *key);
