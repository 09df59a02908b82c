#include "model/file.h"
#include "model/schema.h"

#include <cJSON.h>
#include <math.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

enum { FILE_LIMIT = 256 << 20, MOST_PARAMS = 64 };
static const double SMALLEST_FIGURE = 1e-15, LARGEST_FIGURE = 1e21;

static const cJSON *get(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

static bool is_absent(const cJSON *item) { return !item || cJSON_IsNull(item); }
static const char *text_of(const cJSON *item) { return cJSON_IsString(item) ? item->valuestring : ""; }

static double number_of(const cJSON *item) {
    return cJSON_IsNumber(item) && isfinite(item->valuedouble) ? item->valuedouble : NAN;
}

static int by_key(gconstpointer a, gconstpointer b) {
    return strcmp((*(const cJSON *const *)a)->string, (*(const cJSON *const *)b)->string);
}

/* An array's items, or an object's members by name; none unless it is of the type that is wanted. */
static GPtrArray *children_of(const cJSON *item, bool named) {
    GPtrArray *children = g_ptr_array_new();
    if (named ? cJSON_IsObject(item) : cJSON_IsArray(item))
        for (cJSON *child = item->child; child; child = child->next)
            g_ptr_array_add(children, child);
    if (named)
        g_ptr_array_sort(children, by_key);
    return children;
}

static void read_numbers(GArray *numbers, const cJSON *item) {
    g_autoptr(GPtrArray) children = children_of(item, false);
    EACH (const cJSON, child, children)
        g_array_append_vals(numbers, &(double){number_of(child)}, 1);
}

/* The index of the name, or -1. */
static int name_index(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++)
        if (g_str_equal(names[i], name))
            return i;
    return -1;
}

static GStrv read_texts(const cJSON *item) {
    g_autoptr(GPtrArray) children = children_of(item, false);
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    EACH (const cJSON, child, children)
        if (cJSON_IsString(child))
            g_strv_builder_add(texts, child->valuestring);
    return cJSON_IsArray(item) ? g_strv_builder_end(texts) : NULL;
}

static void read_members(const Member *members, gpointer record, const cJSON *object);

static void read_array(const Member *member, GArray *array, const cJSON *item) {
    g_autoptr(GPtrArray) children = children_of(item, member->type != MEMBER_RECORDS);
    EACH (const cJSON, child, children) {
        if (member->type == MEMBER_NAMED_NUMBERS) {
            named_number_add(array, child->string, number_of(child));
            continue;
        }
        gpointer record = record_append(member->schema, array);
        const Member *members = member->schema->members;
        if (member->type == MEMBER_NAMED_RECORDS)
            text_set(&MEMBER_OF(const char *, record, members++), child->string);
        read_members(members, record, child);
    }
}

static void read_member(const Member *member, gpointer record, const cJSON *item) {
    switch (member->type) {
    case MEMBER_FIGURE:
    case MEMBER_COUNT: MEMBER_OF(double, record, member) = number_of(item); break;
    case MEMBER_TEXT: text_set(&MEMBER_OF(const char *, record, member), text_of(item)); break;
    case MEMBER_FLAG: MEMBER_OF(bool, record, member) = cJSON_IsTrue(item); break;
    case MEMBER_STATED:
        MEMBER_OF(Stated, record, member) = cJSON_IsBool(item) ? stated(cJSON_IsTrue(item)) : UNSTATED;
        break;
    case MEMBER_NAME:
        MEMBER_OF(unsigned, record, member) = (unsigned)MAX(name_index(member->names, text_of(item)), 0);
        break;
    case MEMBER_TEXTS: MEMBER_OF(GStrv, record, member) = read_texts(item); break;
    case MEMBER_NUMBERS: read_numbers(MEMBER_OF(GArray *, record, member), item); break;
    case MEMBER_RECORD:
        MEMBER_OF(bool, record, member) = cJSON_IsObject(item);
        read_members(member->schema->members, G_STRUCT_MEMBER_P(record, member->offset), item);
        break;
    default: read_array(member, MEMBER_OF(GArray *, record, member), item);
    }
}

static void read_members(const Member *members, gpointer record, const cJSON *object) {
    for (const Member *member = members; member->key; member++) {
        const cJSON *item = get(object, member->key);
        if (item)
            read_member(member, record, item);
    }
}

/* It is there, and is no number that a GPU could give. */
static bool is_impossible(const cJSON *item, bool may_be_negative) {
    return !is_absent(item) && !(number_of(item) >= (may_be_negative ? -LARGEST_FIGURE : SMALLEST_FIGURE) &&
                                 number_of(item) <= LARGEST_FIGURE);
}

/* The key of an impossible value, or NULL. */
static const char *impossible_key(const cJSON *result) {
    static const char *const limits[][2] = {{NULL, "peak_ops_per_clock_per_sm"},
                                            {"documented", "ops_per_clock_per_sm"},
                                            {"estimate", "max_ops_per_clock_per_sm"}};
    if (name_index(ORIGIN_NAMES, text_of(get(result, "source"))) < 0)
        return "source";
    if (name_index(STATUS_NAMES, text_of(get(result, "status"))) < 0)
        return "status";
    if (!is_absent(get(result, "params")) && !cJSON_IsObject(get(result, "params")))
        return "params";
    EACH (const Metric, metric, metrics_all())
        if (is_impossible(get(result, metric->key), metric->may_be_negative))
            return metric->key;
    for (gsize i = 0; i < G_N_ELEMENTS(limits); i++)
        if (is_impossible(get(limits[i][0] ? get(result, limits[i][0]) : result, limits[i][1]), false))
            return limits[i][1];
    return NULL;
}

static bool check_result(const cJSON *result, const char *path, guint number, GError **error) {
    for (const char *const *key = (const char *[]){"benchmark", "variant", "source", "status", NULL}; *key;
         key++)
        if (!*text_of(get(result, *key)))
            return FAIL(error, ERROR_INPUT, "%s has a result without a benchmark, variant, source or status",
                        path);
    const char *key = impossible_key(result);
    if (key)
        return FAIL(error, ERROR_INPUT, "%s: result %u has an impossible value for %s", path, number, key);
    return cJSON_GetArraySize(get(result, "params")) <= MOST_PARAMS ||
           FAIL(error, ERROR_INPUT, "%s: result %u has over %d params", path, number, MOST_PARAMS);
}

static const ResultKind *kind_named(const char *name) {
    EACH (const ResultKind, kind, result_kinds())
        if (g_str_equal(kind->name, name))
            return kind;
    return &UNKNOWN_KIND;
}

/* Without a kind to go by, the first kind that has such a parameter says what it is. */
static const ParamSpec *spec_of(const ResultKind *own, const char *name) {
    const ParamSpec *spec = param_spec_find(BUILD_PARAMS, name);
    EACH (const ResultKind, kind, result_kinds())
        if (!spec && (own == kind || own == &UNKNOWN_KIND))
            spec = param_spec_find(kind->params, name);
    return spec ? spec : &SOURCE_PARAM;
}

static void read_result(Result *result, const cJSON *object) {
    read_members(RESULT_HEAD_SCHEMA.members, result, object);
    read_members(RESULT_SCHEMA.members, result, object);
    g_autoptr(GPtrArray) params = children_of(get(object, "params"), true);
    EACH (const cJSON, param, params)
        result_add_param(result, spec_of(result->kind, param->string), param->string, text_of(param),
                         number_of(param));
    EACH (const Metric, metric, metrics_all()) {
        g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(double));
        if (metric->samples_key)
            read_numbers(samples, get(get(object, metric_loop_key(metric)), metric->samples_key));
        result_add_figure(result, metric, number_of(get(object, metric->key)), (const double *)samples->data,
                          samples->len);
    }
}

ResultFile *result_file_load(const char *path, GError **error) {
    g_autofree char *text = read_text(path, FILE_LIMIT, error);
    if (!text)
        return NULL;
    const char *end = text;
    g_autoptr(cJSON) object = cJSON_ParseWithOpts(text, &end, TRUE);
    if (!object)
        return FAIL_NULL(error, ERROR_INPUT, "%s is not JSON, or is cut short, at byte %td", path, end - text);
    double format = number_of(get(object, "format"));
    const cJSON *results = get(object, "results");
    if (format > RESULTS_FORMAT)
        return FAIL_NULL(error, ERROR_INPUT, "%s has format %g, which needs a newer warpmark", path, format);
    if (format != RESULTS_FORMAT || !cJSON_IsArray(results))
        return FAIL_NULL(error, ERROR_INPUT, "%s is not a warpmark result file", path);
    g_autoptr(ResultFile) file = result_file_new();
    read_members(FILE_SCHEMA.members, file, object);
    for (const cJSON *result = results->child; result; result = result->next) {
        if (!check_result(result, path, file->results->len + 1, error))
            return NULL;
        read_result(result_new(file, kind_named(text_of(get(result, "kind")))), result);
    }
    return g_steal_pointer(&file);
}
