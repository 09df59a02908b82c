#include "report/section.h"

#include <math.h>
#include <string.h>

static Section *section_new(const char *name, bool calibration, bool overview) {
    return g_memdup2(&(Section){name, calibration, overview, g_ptr_array_new(), g_ptr_array_new(),
                                g_hash_table_new(g_str_hash, g_str_equal), g_ptr_array_new(),
                                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)},
                     sizeof(Section));
}

void section_free(Section *section) {
    g_ptr_array_unref(section->results);
    g_ptr_array_unref(section->varying);
    g_hash_table_unref(section->specs);
    g_ptr_array_unref(section->kinds);
    g_hash_table_unref(section->right_builds);
    g_free(section);
}

const char *result_param_text(const Result *result, const char *name) {
    const Param *param = result_param(result, name);
    return param ? param->text : "";
}

double result_param_number(const Result *result, const char *name) {
    const Param *param = result_param(result, name);
    return param ? param->number : NAN;
}

const ParamSpec *section_param_spec(const Section *section, const char *name) {
    return g_hash_table_lookup(section->specs, name);
}

bool param_is_incidental(const ParamSpec *spec) {
    return spec->role == ROLE_BUILD || spec->role == ROLE_CHOSEN;
}

/* A file need not state the kind of a result that never got as far as a loop, so such a result's has no say.
 * For the same reason, a name that any result knows as the benchmark's own hides the harness's in them all. */
static void add_result(Section *section, Result *result) {
    g_ptr_array_add(section->results, result);
    if ((result->throughput.present || result->figures->len) &&
        !g_ptr_array_find(section->kinds, result->kind, NULL))
        g_ptr_array_add(section->kinds, (gpointer)result->kind);
    EACH_IN (const Param, param, result->params)
        if (param->spec->role == ROLE_SOURCE || !section_param_spec(section, param->name))
            g_hash_table_insert(section->specs, param->name, (gpointer)param->spec);
}

/* A parameter that a result lacks, as a failed one lacks its threads, does not count as a difference. */
static void find_varying(Section *section) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal),
                          differing = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    EACH (const Result, result, section->results)
        EACH_IN (Param, param, result->params) {
            const Param *earlier = g_hash_table_lookup(seen, param->name);
            if (!earlier)
                g_ptr_array_add(names, param->name);
            else if (!g_str_equal(earlier->text, param->text) || isnan(earlier->number) != isnan(param->number))
                g_hash_table_add(differing, param->name);
            g_hash_table_insert(seen, param->name, param);
        }
    EACH (char, name, names)
        if (section->overview || g_hash_table_contains(differing, name))
            g_ptr_array_add(section->varying, name);
}

static void find_right_builds(Section *section) {
    EACH (const Result, result, section->results)
        if (result->status == STATUS_WRONG)
            g_hash_table_insert(section->right_builds,
                                result_label(section, result, LABEL_VARIANT | LABEL_POINT, NULL), g_strdup(""));
    EACH (const Result, result, section->results) {
        g_autofree char *label = result_label(section, result, LABEL_VARIANT | LABEL_POINT, NULL),
                        *build = result_label(section, result, LABEL_BUILDS, NULL);
        const char *known = g_hash_table_lookup(section->right_builds, label);
        if (known && result_is_ok(result))
            g_hash_table_insert(section->right_builds, g_steal_pointer(&label),
                                g_strdup_printf("%s%s[%s]", known, *known ? " " : "", build));
    }
}

char *builds_that_are_right(const Section *section, const Result *result) {
    g_autofree char *label = result_label(section, result, LABEL_VARIANT | LABEL_POINT, NULL);
    const char *builds =
        result->status == STATUS_WRONG ? g_hash_table_lookup(section->right_builds, label) : NULL;
    return builds && *builds ? g_strdup(builds) : NULL;
}

GPtrArray *sections_of(const ResultFile *file) { return sections_among(file->results); }

GPtrArray *sections_among(const GPtrArray *results) {
    GPtrArray *sections = g_ptr_array_new_with_free_func((GDestroyNotify)section_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (Result, result, results) {
        bool calibration = result->documented.present;
        const char *key = calibration ? "" : result->benchmark;
        Section *section = g_hash_table_lookup(by_name, key);
        if (!section) {
            section = section_new(calibration ? "calibration" : key, calibration, false);
            g_hash_table_insert(by_name, (gpointer)key, section);
            g_ptr_array_add(sections, section);
        }
        add_result(section, result);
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
        EACH (Result, result, part->results)
            add_result(joined, result);
    find_varying(joined);
    for (guint i = joined->varying->len; i-- > 0;) {
        bool tells_apart = !param_is_incidental(section_param_spec(joined, joined->varying->pdata[i]));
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
        title = ((const Result *)section->results->pdata[i])->title;
    return g_strconcat(section->name, *title ? ": " : "", title, NULL);
}

char *section_conditions(const Section *section) {
    const Result *first = section->results->pdata[0];
    GString *text = g_string_new(NULL);
    EACH_IN (const Param, param, first->params)
        if (!section_varies(section, param->name))
            list_append(text, ", ", "%s=%s", param->name, param->text);
    return g_string_free(text, FALSE);
}

char *result_label(const Section *section, const Result *result, LabelParts parts, const char *const *except) {
    GString *text = g_string_new(NULL);
    const char *benchmark = result->benchmark, *slash = strchr(benchmark, '/');
    if (section->overview && parts & LABEL_POINT)
        g_string_printf(text, "%s%s", slash ? slash + 1 : benchmark, parts & LABEL_VARIANT ? ": " : "");
    if (parts & LABEL_VARIANT)
        g_string_append(text, section->calibration ? result->documented.row : result->variant);
    EACH (const char, name, section->varying) {
        const char *value = result_param_text(result, name);
        if (*value && !(except && g_strv_contains(except, name)) &&
            parts & (section_param_spec(section, name)->role == ROLE_BUILD ? LABEL_BUILDS : LABEL_POINT))
            list_append(text, ", ", "%s=%s", name, value);
    }
    return g_string_free(text, FALSE);
}

GPtrArray *results_grouped_by(const GPtrArray *results, GroupKey key_of, gconstpointer context) {
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (Result, result, results) {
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
} LabelChoice;

static char *label_key(const Result *result, gconstpointer context) {
    const LabelChoice *by = context;
    g_autofree char *label = result_label(by->section, result, by->parts, by->except);
    return g_strjoin("\n", result->benchmark, by->parts & LABEL_VARIANT ? result->variant : "", label, NULL);
}

GPtrArray *results_grouped(const Section *section, const GPtrArray *results, LabelParts parts,
                           const char *const *except) {
    return results_grouped_by(results, label_key, &(LabelChoice){section, parts, except});
}

static int along(gconstpointer a, gconstpointer b, gpointer name) {
    double x = result_param_number(*(const Result *const *)a, name),
           y = result_param_number(*(const Result *const *)b, name);
    return (x > y) - (x < y);
}

void results_sort(GPtrArray *results, const char *param) {
    g_ptr_array_sort_with_data(results, along, (gpointer)param);
}

bool threads_differ(const Result *a, const Result *b) {
    EACH_IN (const Param, param, a->params)
        if (param->spec->role == ROLE_CHOSEN && fabs(param->number - result_param_number(b, param->name)) > 0)
            return true;
    return false;
}
