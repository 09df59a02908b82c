#include "report/accuracy.h"

#include <math.h>

char *checked_against(const cJSON *result) {
    const cJSON *verification = json_get(result, "verification");
    const char *against = json_text(verification, "against"),
               *all = json_is(verification, "whole_domain") ? "all " : "";
    double swept = json_number(verification, "swept_inputs"), inputs = json_number(verification, "inputs");
    bool by_reference = g_str_equal(json_text(verification, "swept_against"), "gpu_reference");
    GString *text = g_string_new(NULL);
    if (g_str_equal(against, "nothing"))
        g_string_assign(text,
                        json_get(verification, "vectors") ? "its vectors" : "nothing: it is the baseline");
    else if (g_str_equal(against, "cpu") && inputs > 0)
        g_string_printf(text, "the CPU, on %s%.0f inputs", isnan(swept) ? all : "", inputs);
    else if (g_str_equal(against, "cpu"))
        g_string_assign(text, "the CPU");
    if (swept > 0 || g_str_equal(against, "first"))
        list_append(text, "; ", "%s, on %s%.0f inputs", by_reference ? "a GPU reference" : "the first", all,
                    swept > 0 ? swept : fmax(inputs, 0));
    if (json_get(verification, "contended_operations"))
        g_string_append(text, ", and under contention");
    return g_string_free(text, FALSE);
}

static const cJSON *region_of(const cJSON *result, const char *region) {
    return json_get(json_get(result, "accuracy"), region);
}

double error_ulps(const cJSON *result, const char *region) {
    return json_number(region_of(result, region), "max_error_ulps");
}

char *error_text(double error) {
    return isnan(error) ? g_strdup("") : g_strdup_printf(error >= 1 && error < 1e4 ? "%.4g" : "%.3g", error);
}

static char *verdict_text(const cJSON *accuracy) {
    const char *verdict = json_text(accuracy, "verdict");
    double share = json_number(accuracy, "bound_share");
    g_autofree char *words = g_strdelimit(g_strdup(verdict), "_", ' '), *times = error_text(share);
    return share > 0 && !g_str_equal(verdict, "exact") ? g_strdup_printf("%s (%sx)", words, times)
                                                       : g_steal_pointer(&words);
}

void accuracy_set_columns(Table *table, guint row, const cJSON *result) {
    g_autofree char *anywhere = error_text(error_ulps(result, "everywhere"));
    bool non_finite = json_number(region_of(result, "everywhere"), "non_finite_mismatches") > 0;
    table_put(table, "ulp timed", true, row, error_text(error_ulps(result, "where_timed")));
    table_put(table, "ulp anywhere", true, row, g_strconcat(anywhere, non_finite ? "*" : "", NULL));
    table_put(table, "accuracy", false, row, verdict_text(json_get(result, "accuracy")));
}

void accuracy_note(Table *table, const char *label, const cJSON *result) {
    const char *bound = json_text(json_get(result, "accuracy"), "bound");
    const cJSON *bounded = region_of(result, "where_bounded");
    g_autoptr(GString) worst = g_string_new(NULL);
    const char *const kinds[][3] = {{"max_error_ulps", "max_error_ulps_at", "ulp"},
                                    {"max_error_absolute", "max_error_absolute_at", "absolute"}};
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *error = error_text(json_number(bounded, kinds[i][0]));
        if (json_number(bounded, kinds[i][0]) > 0)
            list_append(worst, ", and ", "%s %s at %s", error, kinds[i][2], json_text(bounded, kinds[i][1]));
    }
    if (*bound)
        table_note(table, "%s: its bound is %s%s%s", label, bound, worst->len ? "; at worst there, " : "",
                   worst->str);
}

char *outside_domain(const cJSON *result) {
    GString *text = g_string_new(NULL);
    const cJSON *probe = NULL;
    cJSON_ArrayForEach (probe, json_get(json_get(result, "verification"), "outside_domain"))
        list_append(text, "; ", "%s gives %s", json_text(probe, "input"), json_text(probe, "result"));
    return g_string_free(text, FALSE);
}

static void free_string(gpointer text) { g_string_free(text, TRUE); }

void accuracy_note_outside(Table *table, const Section *section) {
    g_autoptr(GPtrArray) answers = texts_new();
    g_autoptr(GHashTable) who = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_string);
    EACH (const cJSON, result, section->results) {
        g_autofree char *answer = outside_domain(result),
                        *label = result_label(section, result, LABEL_ALL, NULL);
        GString *labels = g_hash_table_lookup(who, answer);
        if (*answer && !labels) {
            g_hash_table_insert(who, answer, labels = g_string_new(NULL));
            g_ptr_array_add(answers, g_steal_pointer(&answer));
        }
        if (labels)
            list_append(labels, " ", "[%s]", label);
    }
    EACH (const char, answer, answers)
        table_note(table, "out of range, %s: %s", ((GString *)g_hash_table_lookup(who, answer))->str, answer);
}
