#include "report/page/csv.h"

#include <string.h>

typedef struct {
    const char *path; /* in a result */
    const char *name; /* if it is not the path */
} Field;

static const Field FIELDS[] = {
    {"source"},
    {"status"},
    {"ops_per_clock_per_sm"},
    {"ops_per_second"},
    {"throughput_is_lower_bound"},
    {"throughput.spread", "throughput_spread"},
    {"latency_cycles"},
    {"latency_is_upper_bound"},
    {"latency_beyond_load_cycles"},
    {"instructions_per_op"},
    {"overhead_instructions_per_op"},
    {"limiting_unit"},
    {"audited"},
    {"counted"},
    {"throughput.shared_gpu", "shared_gpu"},
    {"documented.ops_per_clock_per_sm", "documented_ops_per_clock_per_sm"},
    {"estimate.max_ops_per_clock_per_sm", "estimated_max_ops_per_clock_per_sm"},
    {"estimate.unit", "estimate_bound_by"},
    {"estimate.code_arch", "estimate_code_arch"},
    {"accuracy.verdict", "accuracy"},
    {"accuracy.where_timed.max_error_ulps", "max_error_ulps_where_timed"},
    {"accuracy.where_bounded.max_error_ulps", "max_error_ulps_where_bounded"},
    {"accuracy.where_bounded.max_error_absolute", "max_error_absolute_where_bounded"},
    {"accuracy.everywhere.max_error_ulps", "max_error_ulps_everywhere"},
    {"verification.domain", "domain"},
    {"verification.narrower_domain", "narrower_domain"},
    {"sass_digest"},
    {"reason"},
    {"citation"}};

/* A spreadsheet runs a cell that opens like a formula, even in quotes, unless an apostrophe comes first. */
static void append_text(GString *csv, const char *text) {
    g_autofree char *plain = g_strchug(plain_text(text));
    g_autoptr(GString) cell = g_string_new(plain);
    g_string_replace(cell, "\"", "\"\"", 0);
    if (*plain)
        g_string_append_printf(csv, "\"%s%s\"", strchr("=+-@", *plain) ? "'" : "", cell->str);
}

static void append_item(GString *csv, const cJSON *item) {
    g_autofree char *text = json_scalar(item);
    g_string_append_c(csv, ',');
    if (cJSON_IsString(item))
        append_text(csv, text);
    else
        g_string_append(csv, cJSON_IsTrue(item) ? "true" : cJSON_IsFalse(item) ? "false" : text);
}

static void append_row(GString *csv, const Series *series, const cJSON *result) {
    g_autoptr(GString) params = g_string_new(NULL);
    const cJSON *param = NULL, *all = json_object(result, "params");
    cJSON_ArrayForEach (param, all) {
        g_autofree char *value = json_scalar(param);
        list_append(params, " ", "%s=%s", param->string, value);
    }
    const char *const texts[] = {series->label, series->arch, json_text(result, "benchmark"),
                                 json_text(result, "variant"), params->str};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        append_text(g_string_append(csv, i ? "," : ""), texts[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(FIELDS); i++)
        append_item(csv, json_at(result, FIELDS[i].path));
    append_item(csv, json_get(series->file, "partial"));
    g_string_append_printf(csv, ",%s,%s\n", result_is_disturbed_at_all(result) ? "true" : "",
                           result_is_throttled(result) ? "true" : "");
}

char *csv_of(const Collection *collection) {
    GString *csv = g_string_new("gpu,arch,benchmark,variant,params");
    for (gsize i = 0; i < G_N_ELEMENTS(FIELDS); i++)
        g_string_append_printf(csv, ",%s", FIELDS[i].name ? FIELDS[i].name : FIELDS[i].path);
    g_string_append(csv, ",partial_run,disturbed,throttled\n");
    EACH (const Series, series, collection->series)
        EACH (const cJSON, result, series->results)
            append_row(csv, series, result);
    return g_string_free(csv, FALSE);
}
