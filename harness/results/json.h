/* Small helpers over cJSON. A reader takes any file, so a key that is absent or of another type reads as NaN,
 * "" or false. */
#pragma once

#include "base/base.h"

#include <cJSON.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

enum { RESULTS_FORMAT = 1 };

const cJSON *json_get(const cJSON *object, const char *key);
const cJSON *json_object(const cJSON *object, const char *key); /* NULL unless its members have names */
const cJSON *json_at(const cJSON *object, const char *path);    /* keys with dots between */
double json_number(const cJSON *object, const char *key);
const char *json_text(const cJSON *object, const char *key);
bool json_is(const cJSON *object, const char *key);

/* A parameter's value, number or string, as text. */
char *json_scalar(const cJSON *item);

/* These add nothing for a number that is not finite, or text that is NULL or empty. Figures keep 7 digits. */
void json_put_figure(cJSON *object, const char *key, double value);
void json_put_text(cJSON *object, const char *key, const char *text);
cJSON *json_figure(double value);

/* Cuts each absolute path down to its last name, for text that will be published. */
char *without_paths(const char *text);

bool results_save(const cJSON *results, const char *path, GError **error);

/* Checks what every reader relies on, and sorts the keys of each object. */
cJSON *results_load(const char *path, GError **error);
