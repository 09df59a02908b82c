#include "report/collection.h"

#include "report/labels.h"
#include "report/provenance.h"

#include <string.h>

static void series_free(Series *series) {
    g_free(series->label);
    g_free(series->arch);
    g_free(series->provenance);
    g_ptr_array_unref(series->results);
    g_ptr_array_unref(series->sections);
    g_free(series);
}

static void topic_free(Topic *topic) {
    section_free(topic->section);
    g_free(topic->parts);
    g_free(topic);
}

static void family_free(Family *family) {
    g_free(family->name);
    g_ptr_array_unref(family->topics);
    g_free(family);
}

void collection_free(Collection *collection) {
    g_ptr_array_unref(collection->families);
    g_ptr_array_unref(collection->series);
    g_hash_table_unref(collection->series_by_result);
    g_free(collection);
}

/* `result` is NULL for a file that has none. */
static char *arch_of(const ResultFile *file, const Result *result) {
    const char *own = result && result->source == ORIGIN_COMPILED
                          ? result_param_text(result, BUILD_PARAMS[PARAM_ARCH].name)
                          : "";
    return plain_text(*own ? own : file->device.arch);
}

static void add_series(Collection *collection, const ResultFile *file, const char *path, GPtrArray *results) {
    char *arch = arch_of(file, results->len ? results->pdata[0] : NULL);
    Series *series =
        g_memdup2(&(Series){collection->series->len, NULL, arch, provenance_of(file, results, arch), path, file,
                            g_ptr_array_ref(results), sections_among(results)},
                  sizeof(Series));
    g_ptr_array_add(collection->series, series);
    EACH (Result, result, results)
        g_hash_table_insert(collection->series_by_result, result, series);
}

static char *series_key(const Result *result, gconstpointer file) {
    g_autofree char *arch = arch_of(file, result);
    return g_strconcat(ORIGIN_NAMES[result->source], arch, NULL);
}

static void add_file(Collection *collection, const ResultFile *file, const char *path) {
    g_autoptr(GPtrArray) groups = results_grouped_by(file->results, series_key, file);
    EACH (GPtrArray, group, groups)
        add_series(collection, file, path, group);
    if (groups->len == 0)
        add_series(collection, file, path, file->results);
}

static Family *family_for(Collection *collection, GHashTable *families, const char *benchmark) {
    g_autofree char *name = g_strndup(benchmark, strcspn(benchmark, "/"));
    Family *family = g_hash_table_lookup(families, name);
    if (!family) {
        family = g_memdup2(
            &(Family){g_steal_pointer(&name), g_ptr_array_new_with_free_func((GDestroyNotify)topic_free)},
            sizeof(Family));
        g_hash_table_insert(families, family->name, family);
        g_ptr_array_add(collection->families, family);
    }
    return family;
}

static void join_parts(const Collection *collection, Topic *topic) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    for (guint i = 0; i < collection->series->len; i++)
        if (topic->parts[i])
            g_ptr_array_add(parts, (gpointer)topic->parts[i]);
    topic->section = section_joined(((const Section *)parts->pdata[0])->name, parts, false);
}

static void add_topics(Collection *collection) {
    g_autoptr(GHashTable) topics = g_hash_table_new(g_str_hash, g_str_equal),
                          families = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (const Series, series, collection->series)
        EACH (const Section, section, series->sections) {
            Topic *topic = g_hash_table_lookup(topics, section_key(section));
            if (!topic) {
                topic =
                    g_memdup2(&(Topic){NULL, g_new0(const Section *, collection->series->len)}, sizeof(Topic));
                g_hash_table_insert(topics, (gpointer)section_key(section), topic);
                g_ptr_array_add(family_for(collection, families, section->name)->topics, topic);
            }
            topic->parts[series->number] = section;
        }
    EACH (const Family, family, collection->families)
        EACH (Topic, topic, family->topics)
            join_parts(collection, topic);
}

Collection *collection_new(const GPtrArray *files, const GPtrArray *paths, char *const *labels,
                           const char *baseline, GError **error) {
    g_autoptr(Collection) collection =
        g_memdup2(&(Collection){g_ptr_array_new_with_free_func((GDestroyNotify)series_free),
                                g_ptr_array_new_with_free_func((GDestroyNotify)family_free), NULL,
                                g_hash_table_new(NULL, NULL)},
                  sizeof(Collection));
    for (guint i = 0; i < files->len; i++)
        add_file(collection, files->pdata[i], paths->pdata[i]);
    if (collection->series->len > MOST_SERIES)
        return FAIL_NULL(error, ERROR_INPUT, "the files hold %u GPUs and architectures, and the limit is %d",
                         collection->series->len, MOST_SERIES);
    if (!labels_assign(collection->series, files, labels, error))
        return NULL;
    collection->baseline = baseline_among(collection->series, baseline, error);
    if (!collection->baseline)
        return NULL;
    add_topics(collection);
    return g_steal_pointer(&collection);
}

const Series *series_of(const Collection *collection, const Result *result) {
    return g_hash_table_lookup(collection->series_by_result, result);
}

bool series_is_from(const Series *series, Origin source) {
    return series->results->len && ((const Result *)series->results->pdata[0])->source == source;
}

const Result *result_in(const Collection *collection, const GPtrArray *results, const Series *series) {
    EACH (const Result, result, results)
        if (series_of(collection, result) == series)
            return result;
    return NULL;
}

GPtrArray *results_in(const Collection *collection, const GPtrArray *results, const Series *series) {
    GPtrArray *own = g_ptr_array_new();
    EACH (Result, result, results)
        if (series_of(collection, result) == series)
            g_ptr_array_add(own, result);
    return own;
}

GPtrArray *series_among(const Collection *collection, const GPtrArray *results) {
    GPtrArray *among = g_ptr_array_new();
    EACH (Series, series, collection->series)
        if (result_in(collection, results, series))
            g_ptr_array_add(among, series);
    return among;
}

GPtrArray *results_having(const GPtrArray *results, const Metric *metric) {
    GPtrArray *having = g_ptr_array_new();
    EACH (Result, result, results)
        if (result_has(result, metric))
            g_ptr_array_add(having, result);
    return having;
}

static void append_condition(GString *text, const Collection *collection, const GPtrArray *results,
                             const char *name) {
    g_autoptr(GPtrArray) among = series_among(collection, results), values = texts_new();
    g_autoptr(GString) each = g_string_new(NULL);
    EACH (const Series, series, among) {
        const char *value = result_param_text(result_in(collection, results, series), name);
        if (*value)
            list_append(each, " and ", "%s on %s", value, series->label);
        texts_place(values, g_strdup(value));
    }
    if (each->len)
        list_append(text, ", ", "%s=%s", name, values->len == 1 ? (char *)values->pdata[0] : each->str);
}

char *conditions_across(const Collection *collection, const Section *section, const GPtrArray *results) {
    g_autoptr(GPtrArray) among = series_among(collection, results), names = texts_new();
    EACH (const Series, series, among) {
        const Result *first = result_in(collection, results, series);
        EACH_IN (const Param, param, first->params)
            if (!section_varies(section, param->name) && param->spec != &BUILD_PARAMS[PARAM_ARCH])
                texts_place(names, g_strdup(param->name));
    }
    GString *text = g_string_new(NULL);
    EACH (const char, name, names)
        append_condition(text, collection, results, name);
    return g_string_free(text, FALSE);
}
