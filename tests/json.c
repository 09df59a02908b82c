#include "json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

cJSON *json_load(const char *file) {
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    g_file_get_contents(file, &text, NULL, &error);
    g_assert_no_error(error);
    cJSON *tree = cJSON_ParseWithOpts(text, NULL, TRUE);
    if (!tree)
        g_error("%s is not JSON", file);
    return tree;
}

void json_save(const cJSON *tree, const char *file) {
    g_autofree char *text = cJSON_PrintUnformatted(tree);
    g_assert_true(g_file_set_contents(file, text, -1, NULL));
}

G_GNUC_NORETURN static void fail(const cJSON *from, const char *path, const char *complaint) {
    g_error("'%s' %s: %.2000s", path, complaint, from ? cJSON_PrintUnformatted(from) : "nothing was loaded");
}

static const cJSON *member(const cJSON *holder, const char *key) {
    if (cJSON_IsArray(holder))
        return g_ascii_isdigit(*key) ? cJSON_GetArrayItem(holder, (int)strtol(key, NULL, 10)) : NULL;
    return cJSON_GetObjectItemCaseSensitive(holder, key);
}

static const cJSON *follow(const cJSON *from, const char *path) {
    g_auto(GStrv) keys = g_strsplit(path, ".", 0);
    for (char **key = keys; *key; key++)
        from = member(from, *key);
    return from;
}

static const cJSON *as_object(const cJSON *item, const cJSON *from, const char *path) {
    if (!cJSON_IsObject(item))
        fail(from, path, "is absent, or no object");
    return item;
}

static double as_number(const cJSON *item, const cJSON *from, const char *path) {
    if (!cJSON_IsNumber(item) || !isfinite(item->valuedouble))
        fail(from, path, "is absent, or no number");
    return item->valuedouble;
}

const cJSON *object_at(const cJSON *from, const char *path) {
    return as_object(follow(from, path), from, path);
}
double number_at(const cJSON *from, const char *path) { return as_number(follow(from, path), from, path); }

const cJSON *items_at(const cJSON *from, const char *path) {
    const cJSON *item = follow(from, path);
    if (!cJSON_IsArray(item) || !item->child)
        fail(from, path, "is absent, empty, or no array");
    return item;
}

const char *text_at(const cJSON *from, const char *path) {
    const cJSON *item = follow(from, path);
    if (!cJSON_IsString(item) || !*item->valuestring)
        fail(from, path, "is absent, empty, or no text");
    return item->valuestring;
}

bool truth_at(const cJSON *from, const char *path) {
    const cJSON *item = follow(from, path);
    if (!cJSON_IsBool(item))
        fail(from, path, "is absent, or neither true nor false");
    return cJSON_IsTrue(item);
}

static const cJSON *schema(void) {
    static cJSON *loaded;
    if (!loaded) {
        g_autofree char *file = g_test_build_filename(G_TEST_DIST, "docs", "results.schema.json", NULL);
        loaded = json_load(file);
    }
    return loaded;
}

/* The key must stand beside all those that the object has, or one that is sought at the wrong depth would
 * pass for absent. */
static bool describes(const cJSON *part, const cJSON *object, const char *key) {
    const cJSON *properties = member(part, "properties"), *item = NULL;
    bool found = member(properties, key) != NULL;
    cJSON_ArrayForEach (item, object)
        found = found && member(properties, item->string);
    cJSON_ArrayForEach (item, part)
        found = found || describes(item, object, key);
    return found;
}

bool has_key(const cJSON *from, const char *path) {
    const char *dot = strrchr(path, '.'), *key = dot ? dot + 1 : path;
    g_autofree char *parent = g_strndup(path, dot ? (gsize)(dot - path) : 0);
    const cJSON *object = as_object(follow(from, parent), from, dot ? parent : path);
    if (!describes(schema(), object, key))
        fail(object, path, "is not in docs/results.schema.json, or not beside all of these keys");
    return member(object, key) != NULL;
}

bool flag_at(const cJSON *from, const char *path) { return has_key(from, path) && truth_at(from, path); }

const cJSON *named_object(const cJSON *from, const char *path, const char *name) {
    const cJSON *names = object_at(from, path);
    return as_object(member(names, name), names, name);
}

double named_number(const cJSON *from, const char *path, const char *name) {
    const cJSON *names = object_at(from, path);
    return as_number(member(names, name), names, name);
}

bool has_name_like(const cJSON *from, const char *path, const char *pattern) {
    const cJSON *names = object_at(from, path), *item = NULL;
    if (!names->child)
        fail(from, path, "is empty");
    cJSON_ArrayForEach (item, names)
        if (g_pattern_match_simple(pattern, item->string))
            return true;
    return false;
}

bool has_param(const cJSON *result, const char *setting) {
    const cJSON *param = NULL;
    cJSON_ArrayForEach (param, object_at(result, "params")) {
        g_autofree char *own =
            cJSON_IsString(param)
                ? g_strdup_printf("%s=%s", param->string, param->valuestring)
                : g_strdup_printf("%s=%.15g", param->string, as_number(param, result, param->string));
        if (g_str_equal(own, setting))
            return true;
    }
    return false;
}
