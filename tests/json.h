/* Reads saved results as a user's script would, with none of the program's code. No assertion may pass because
 * a key is missing, so whatever is absent or of another type fails the test.
 *
 * A path is keys or array indices with dots between, such as "code.0.sass". What is returned belongs to the
 * tree that was read. */
#pragma once

#include <cJSON.h>
#include <glib.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

/* The caller owns the tree. */
cJSON *json_load(const char *file);
void json_save(const cJSON *tree, const char *file);

const cJSON *object_at(const cJSON *from, const char *path);
const cJSON *items_at(const cJSON *from, const char *path); /* an array, and never an empty one */
double number_at(const cJSON *from, const char *path);      /* finite */
const char *text_at(const cJSON *from, const char *path);   /* never empty */
bool truth_at(const cJSON *from, const char *path);         /* one that is written even when false */

/* For these two the last key may be absent, if docs/results.schema.json has it in such an object. */
bool has_key(const cJSON *from, const char *path);
bool flag_at(const cJSON *from, const char *path); /* one that is written only when true */

/* The schema leaves the names of params, opcodes, units and metrics free, and they may hold dots. For these,
 * `path` leads to the object that holds them. */
const cJSON *named_object(const cJSON *from, const char *path, const char *name);
double named_number(const cJSON *from, const char *path, const char *name);
/* Whether any name fits a pattern with * and ?. There must be some name. */
bool has_name_like(const cJSON *from, const char *path, const char *pattern);
/* Whether a result's params hold "name=value". */
bool has_param(const cJSON *result, const char *setting);
