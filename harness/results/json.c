#include "results/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FILE_LIMIT = 256 << 20, MOST_PARAMS = 64 };
#define LARGEST_FIGURE 1e21

const cJSON *json_get(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const cJSON *json_object(const cJSON *object, const char *key) {
    const cJSON *item = json_get(object, key);
    return cJSON_IsObject(item) ? item : NULL;
}

const cJSON *json_at(const cJSON *object, const char *path) {
    g_auto(GStrv) keys = g_strsplit(path, ".", 0);
    for (char **key = keys; *key; key++)
        object = json_get(object, *key);
    return object;
}

double json_number(const cJSON *object, const char *key) {
    const cJSON *item = json_get(object, key);
    return cJSON_IsNumber(item) && isfinite(item->valuedouble) ? item->valuedouble : NAN;
}

const char *json_text(const cJSON *object, const char *key) {
    const cJSON *item = json_get(object, key);
    return cJSON_IsString(item) ? item->valuestring : "";
}

bool json_is(const cJSON *object, const char *key) { return cJSON_IsTrue(json_get(object, key)); }

char *json_scalar(const cJSON *item) {
    return cJSON_IsNumber(item) ? g_strdup_printf("%.15g", item->valuedouble)
                                : g_strdup(cJSON_IsString(item) ? item->valuestring : "");
}

cJSON *json_figure(double value) {
    char digits[32];
    g_snprintf(digits, sizeof digits, "%.7g", value);
    return cJSON_CreateNumber(strtod(digits, NULL));
}

void json_put_figure(cJSON *object, const char *key, double value) {
    if (isfinite(value))
        cJSON_AddItemToObject(object, key, json_figure(value));
}

void json_put_text(cJSON *object, const char *key, const char *text) {
    g_autofree char *valid = text && *text ? g_utf8_make_valid(text, -1) : NULL;
    if (valid)
        cJSON_AddStringToObject(object, key, valid);
}

char *without_paths(const char *text) {
    g_autoptr(GRegex) folders = g_regex_new("(^|[\\s=,'\"(]|-I)(/[^\\s/*'\"]+)+/(?=\\S)", G_REGEX_RAW, 0, NULL);
    return g_regex_replace(folders, text, -1, 0, "\\1", 0, NULL);
}

/* A result a line: small, and still fit for diff and grep. */
bool results_save(const cJSON *results, const char *path, GError **error) {
    g_autoptr(GString) text = g_string_new("{");
    const cJSON *member = NULL, *item = NULL;
    cJSON_ArrayForEach (member, results) {
        g_string_append_printf(text, "\n\"%s\": ", member->string);
        if (cJSON_IsArray(member) && member->child) {
            cJSON_ArrayForEach (item, member) {
                g_autofree char *line = cJSON_PrintUnformatted(item);
                g_string_append_printf(text, "%s\n%s%s", item == member->child ? "[" : "", line,
                                       item->next ? "," : "\n]");
            }
        } else {
            g_autofree char *line = cJSON_PrintUnformatted(member);
            g_string_append(text, line);
        }
        g_string_append(text, member->next ? "," : "\n}\n");
    }
    return write_file(path, text->str, (gssize)text->len, error);
}

static int by_key(gconstpointer a, gconstpointer b) {
    return strcmp((*(const cJSON *const *)a)->string, (*(const cJSON *const *)b)->string);
}

/* Tools reorder keys, and nothing that is made from a file may depend on their order. */
static void sort_keys(cJSON *item) {
    for (cJSON *child = item->child; child; child = child->next)
        sort_keys(child);
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    while (cJSON_IsObject(item) && item->child)
        g_ptr_array_add(members, cJSON_DetachItemViaPointer(item, item->child));
    g_ptr_array_sort(members, by_key);
    /* This call appends without copying the member's name. */
    EACH (cJSON, member, members)
        cJSON_AddItemToArray(item, member);
}

static bool is_absent(const cJSON *item) { return !item || cJSON_IsNull(item); }

/* The key of a figure that is there, and is no number that a GPU could give; or NULL. */
static const char *impossible_figure(const cJSON *result) {
    static const struct {
        const char *within, *key;
        double least;
    } figures[] = {{NULL, "ops_per_clock_per_sm", 1e-15},
                   {NULL, "ops_per_second", 1e-15},
                   {NULL, "latency_cycles", 1e-15},
                   {NULL, "peak_ops_per_clock_per_sm", 1e-15},
                   {NULL, "latency_beyond_load_cycles", -LARGEST_FIGURE},
                   {NULL, "instructions_per_op", -LARGEST_FIGURE},
                   {"documented", "ops_per_clock_per_sm", 1e-15},
                   {"estimate", "max_ops_per_clock_per_sm", 1e-15}};
    for (gsize i = 0; i < G_N_ELEMENTS(figures); i++) {
        const cJSON *holder = figures[i].within ? json_get(result, figures[i].within) : result;
        double value = json_number(holder, figures[i].key);
        if (!is_absent(json_get(holder, figures[i].key)) &&
            !(value >= figures[i].least && value <= LARGEST_FIGURE))
            return figures[i].key;
    }
    return NULL;
}

static bool check_result(const cJSON *result, const char *path, guint number, GError **error) {
    static const char *const sources[] = {"measured", "compiled", "published", NULL},
                             *const statuses[] = {"ok",     "differs", "known_wrong", "wrong",
                                                  "folded", "skipped", "failed",      NULL};
    if (!*json_text(result, "benchmark") || !*json_text(result, "variant") || !*json_text(result, "status") ||
        !*json_text(result, "source"))
        return FAIL(error, ERROR_INPUT, "%s has a result without a benchmark, variant, source or status", path);
    const cJSON *params = json_get(result, "params");
    const char *bad = !g_strv_contains(sources, json_text(result, "source"))    ? "source"
                      : !g_strv_contains(statuses, json_text(result, "status")) ? "status"
                      : !is_absent(params) && !cJSON_IsObject(params)           ? "params"
                                                                                : impossible_figure(result);
    if (!bad && cJSON_GetArraySize(params) > MOST_PARAMS)
        return FAIL(error, ERROR_INPUT, "%s: result %u has over %d params", path, number, MOST_PARAMS);
    return !bad || FAIL(error, ERROR_INPUT, "%s: result %u has an impossible value for %s", path, number, bad);
}

cJSON *results_load(const char *path, GError **error) {
    g_autofree char *text = read_text(path, FILE_LIMIT, error);
    if (!text)
        return NULL;
    const char *end = text;
    g_autoptr(cJSON) results = cJSON_ParseWithOpts(text, &end, TRUE);
    if (!results)
        return FAIL_NULL(error, ERROR_INPUT, "%s is not JSON, or is cut short, at byte %td", path, end - text);
    double format = json_number(results, "format");
    if (format > RESULTS_FORMAT)
        return FAIL_NULL(error, ERROR_INPUT, "%s has format %g, which needs a newer warpmark", path, format);
    if (format != RESULTS_FORMAT || !cJSON_IsArray(json_get(results, "results")))
        return FAIL_NULL(error, ERROR_INPUT, "%s is not a warpmark result file", path);
    const cJSON *result = NULL;
    guint number = 0;
    cJSON_ArrayForEach (result, json_get(results, "results"))
        if (!check_result(result, path, ++number, error))
            return NULL;
    sort_keys(results);
    return g_steal_pointer(&results);
}
