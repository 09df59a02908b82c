#include "report/section.h"

#include <math.h>
#include <string.h>

static Section *section_new(const char *name, bool calibration, bool overview) {
    return g_memdup2(&(Section){name, calibration, overview, g_ptr_array_new(), g_ptr_array_new(),
                                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)},
                     sizeof(Section));
}

void section_free(Section *section) {
    g_ptr_array_unref(section->results);
    g_ptr_array_unref(section->varying);
    g_hash_table_unref(section->right_builds);
    g_free(section);
}

char *result_param(const cJSON *result, const char *name) {
    return json_scalar(json_get(json_get(result, "params"), name));
}

bool param_is_build(const char *name) {
    return g_strv_contains((const char *[]){"arch", "toolkit", "compiler", "opt", "fast_math", NULL}, name);
}

bool param_is_incidental(const char *name) {
    return param_is_build(name) || g_strv_contains((const char *[]){"threads", "flags", "defines", NULL}, name);
}

/* A parameter that a result lacks, as a failed one lacks its threads, does not count as a difference. */
static void find_varying(Section *section) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal),
                          differing = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    EACH (const cJSON, result, section->results) {
        const cJSON *param = NULL, *params = json_object(result, "params");
        cJSON_ArrayForEach (param, params) {
            const cJSON *earlier = g_hash_table_lookup(seen, param->string);
            if (!earlier)
                g_ptr_array_add(names, param->string);
            else if (!cJSON_Compare(earlier, param, TRUE))
                g_hash_table_add(differing, param->string);
            g_hash_table_insert(seen, param->string, (gpointer)param);
        }
    }
    EACH (char, name, names)
        if (section->overview || g_hash_table_contains(differing, name))
            g_ptr_array_add(section->varying, name);
}

static bool is_wrong(const cJSON *result) { return g_str_equal(json_text(result, "status"), "wrong"); }

static void find_right_builds(Section *section) {
    EACH (const cJSON, result, section->results)
        if (is_wrong(result))
            g_hash_table_insert(section->right_builds,
                                result_label(section, result, LABEL_VARIANT | LABEL_POINT, NULL), g_strdup(""));
    EACH (const cJSON, result, section->results) {
        g_autofree char *label = result_label(section, result, LABEL_VARIANT | LABEL_POINT, NULL),
                        *build = result_label(section, result, LABEL_BUILDS, NULL);
        const char *known = g_hash_table_lookup(section->right_builds, label);
        if (known && result_is_ok(result))
            g_hash_table_insert(section->right_builds, g_steal_pointer(&label),
                                g_strdup_printf("%s%s[%s]", known, *known ? " " : "", build));
    }
}

char *builds_that_are_right(const Section *section, const cJSON *result) {
    g_autofree char *label = result_label(section, result, LABEL_VARIANT | LABEL_POINT, NULL);
    const char *builds = is_wrong(result) ? g_hash_table_lookup(section->right_builds, label) : NULL;
    return builds && *builds ? g_strdup(builds) : NULL;
}

GPtrArray *items_of(const cJSON *array) {
    GPtrArray *items = g_ptr_array_new();
    cJSON *item = NULL;
    cJSON_ArrayForEach (item, array)
        g_ptr_array_add(items, item);
    return items;
}

GPtrArray *sections_of(const cJSON *file) {
    g_autoptr(GPtrArray) results = items_of(json_get(file, "results"));
    return sections_among(results);
}

GPtrArray *sections_among(const GPtrArray *results) {
    GPtrArray *sections = g_ptr_array_new_with_free_func((GDestroyNotify)section_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (cJSON, result, results) {
        bool calibration = json_object(result, "documented") != NULL;
        const char *key = calibration ? "" : json_text(result, "benchmark");
        Section *section = g_hash_table_lookup(by_name, key);
        if (!section) {
            section = section_new(calibration ? "calibration" : key, calibration, false);
            g_hash_table_insert(by_name, (gpointer)key, section);
            g_ptr_array_add(sections, section);
        }
        g_ptr_array_add(section->results, result);
    }
    EACH (Section, section, sections) {
        find_varying(section);
        find_right_builds(section);
    }
    return sections;
}

Section *section_joined(const char *name, const GPtrArray *parts, bool overview) {
    Section *joined = section_new(name, ((const Section *)parts->pdata[0])->calibration, overview);
    EACH (const Section, part, parts)
        g_ptr_array_extend(joined->results, part->results, NULL, NULL);
    find_varying(joined);
    for (guint i = joined->varying->len; i-- > 0;) {
        bool tells_apart = !param_is_incidental(joined->varying->pdata[i]);
        EACH (const Section, part, parts)
            tells_apart |= section_varies(part, joined->varying->pdata[i]);
        if (!tells_apart)
            g_ptr_array_remove_index(joined->varying, i);
    }
    return joined;
}

const char *section_key(const Section *section) { return section->calibration ? "" : section->name; }

bool section_varies(const Section *section, const char *name) {
    return g_ptr_array_find_with_equal_func(section->varying, name, g_str_equal, NULL);
}

char *section_title(const Section *section) {
    const char *title = section->calibration ? "Single instructions against NVIDIA's documented rates"
                        : section->overview  ? "every function, ranked"
                                             : "";
    for (guint i = 0; i < section->results->len && !*title; i++)
        title = json_text(section->results->pdata[i], "title");
    return g_strconcat(section->name, *title ? ": " : "", title, NULL);
}

char *section_conditions(const Section *section) {
    const cJSON *param = NULL, *params = json_object(section->results->pdata[0], "params");
    GString *text = g_string_new(NULL);
    cJSON_ArrayForEach (param, params) {
        g_autofree char *value = json_scalar(param);
        if (!section_varies(section, param->string))
            list_append(text, ", ", "%s=%s", param->string, value);
    }
    return g_string_free(text, FALSE);
}

char *result_label(const Section *section, const cJSON *result, LabelParts parts, const char *const *except) {
    GString *text = g_string_new(NULL);
    const char *benchmark = json_text(result, "benchmark"), *slash = strchr(benchmark, '/');
    if (section->overview && parts & LABEL_POINT)
        g_string_printf(text, "%s%s", slash ? slash + 1 : benchmark, parts & LABEL_VARIANT ? ": " : "");
    if (parts & LABEL_VARIANT)
        g_string_append(text, section->calibration ? json_text(json_get(result, "documented"), "row")
                                                   : json_text(result, "variant"));
    EACH (const char, name, section->varying) {
        g_autofree char *value = result_param(result, name);
        if (*value && !(except && g_strv_contains(except, name)) &&
            parts & (param_is_build(name) ? LABEL_BUILDS : LABEL_POINT))
            list_append(text, ", ", "%s=%s", name, value);
    }
    return g_string_free(text, FALSE);
}

GPtrArray *results_grouped_by(const GPtrArray *results, GroupKey key_of, gconstpointer context) {
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (cJSON, result, results) {
        char *key = key_of(result, context);
        GPtrArray *group = g_hash_table_lookup(by_key, key);
        if (!group)
            g_ptr_array_add(groups, group = g_ptr_array_new());
        g_hash_table_insert(by_key, key, group);
        g_ptr_array_add(group, result);
    }
    return groups;
}

typedef struct {
    const Section *section;
    LabelParts parts;
    const char *const *except;
} Labelling;

static char *label_key(const cJSON *result, gconstpointer context) {
    const Labelling *by = context;
    g_autofree char *label = result_label(by->section, result, by->parts, by->except);
    return g_strjoin("\n", json_text(result, "benchmark"),
                     by->parts & LABEL_VARIANT ? json_text(result, "variant") : "", label, NULL);
}

GPtrArray *results_grouped(const Section *section, const GPtrArray *results, LabelParts parts,
                           const char *const *except) {
    return results_grouped_by(results, label_key, &(Labelling){section, parts, except});
}

double result_param_number(const cJSON *result, const char *name) {
    return json_number(json_get(result, "params"), name);
}

static int along(gconstpointer a, gconstpointer b, gpointer name) {
    double x = result_param_number(*(const cJSON *const *)a, name),
           y = result_param_number(*(const cJSON *const *)b, name);
    return (x > y) - (x < y);
}

void results_sort(GPtrArray *results, const char *param) {
    g_ptr_array_sort_with_data(results, along, (gpointer)param);
}

bool threads_differ(const cJSON *a, const cJSON *b) {
    return fabs(result_param_number(a, "threads") - result_param_number(b, "threads")) > 0;
}
