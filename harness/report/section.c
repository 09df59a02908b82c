#include "report/section.h"

#include <math.h>

static void section_free(Section *section) {
    g_ptr_array_unref(section->results);
    g_ptr_array_unref(section->varying);
    g_free(section);
}

char *result_param(const cJSON *result, const char *name) {
    return json_scalar(json_get(json_get(result, "params"), name));
}

bool param_is_build(const char *name) {
    return g_strv_contains((const char *[]){"arch", "compiler", "opt", "fast_math", NULL}, name);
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
        if (g_hash_table_contains(differing, name))
            g_ptr_array_add(section->varying, name);
}

GPtrArray *sections_of(const cJSON *file) {
    GPtrArray *sections = g_ptr_array_new_with_free_func((GDestroyNotify)section_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    const cJSON *result = NULL;
    cJSON_ArrayForEach (result, json_get(file, "results")) {
        bool calibration = json_get(result, "documented") != NULL;
        const char *key = calibration ? "" : json_text(result, "benchmark");
        Section *section = g_hash_table_lookup(by_name, key);
        if (!section) {
            section = g_memdup2(&(Section){calibration ? "calibration" : key, calibration, g_ptr_array_new(),
                                           g_ptr_array_new()},
                                sizeof(Section));
            g_hash_table_insert(by_name, (gpointer)key, section);
            g_ptr_array_add(sections, section);
        }
        g_ptr_array_add(section->results, (gpointer)result);
    }
    EACH (Section, section, sections)
        find_varying(section);
    return sections;
}

bool section_varies(const Section *section, const char *name) {
    return g_ptr_array_find_with_equal_func(section->varying, name, g_str_equal, NULL);
}

char *section_title(const Section *section) {
    const char *title = section->calibration ? "Single instructions against NVIDIA's documented rates"
                                             : json_text(section->results->pdata[0], "title");
    return g_strconcat(section->name, *title ? ": " : "", title, NULL);
}

char *section_conditions(const Section *section) {
    const cJSON *param = NULL, *params = json_object(section->results->pdata[0], "params");
    GString *text = g_string_new(NULL);
    cJSON_ArrayForEach (param, params) {
        g_autofree char *value = json_scalar(param);
        if (!section_varies(section, param->string))
            g_string_append_printf(text, "%s%s=%s", text->len ? ", " : "", param->string, value);
    }
    return g_string_free(text, FALSE);
}

char *result_label(const Section *section, const cJSON *result, LabelParts parts, const char *const *except) {
    GString *text = g_string_new(NULL);
    if (parts & LABEL_VARIANT)
        g_string_append(text, section->calibration ? json_text(json_get(result, "documented"), "row")
                                                   : json_text(result, "variant"));
    EACH (const char, name, section->varying) {
        g_autofree char *value = result_param(result, name);
        if (*value && !(except && g_strv_contains(except, name)) &&
            parts & (param_is_build(name) ? LABEL_BUILDS : LABEL_POINT))
            g_string_append_printf(text, "%s%s=%s", text->len ? ", " : "", name, value);
    }
    return g_string_free(text, FALSE);
}

GPtrArray *results_grouped(const Section *section, const GPtrArray *results, LabelParts parts,
                           const char *const *except) {
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (cJSON, result, results) {
        g_autofree char *label = result_label(section, result, parts, except);
        char *key = g_strjoin("\n", json_text(result, "benchmark"), json_text(result, "source"), label, NULL);
        GPtrArray *group = g_hash_table_lookup(by_key, key);
        if (!group)
            g_ptr_array_add(groups, group = g_ptr_array_new());
        g_hash_table_insert(by_key, key, group);
        g_ptr_array_add(group, result);
    }
    return groups;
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

char *figure_text(double value) {
    double size = fabs(value);
    if (!isfinite(value))
        return g_strdup("");
    return g_strdup_printf("%.*f",
                           size >= 1000 || size == 0 ? 0
                           : size >= 10              ? 1
                           : size >= 1               ? 2
                                                     : MIN(2 - (int)floor(log10(size)), 12),
                           value);
}

bool result_is_ok(const cJSON *result) { return g_str_equal(json_text(result, "status"), "ok"); }

bool result_is_unchecked(const cJSON *result) {
    return g_str_equal(json_text(result, "source"), "measured") && json_get(result, "ops_per_clock_per_sm") &&
           !json_is(result, "audited") && !json_is(result, "counted");
}

char *plain_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *plain = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        g_string_append_unichar(plain, g_unichar_iscntrl(g_utf8_get_char(at)) ? ' ' : g_utf8_get_char(at));
    return g_string_free(plain, FALSE);
}
