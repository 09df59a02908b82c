#include "report/page/details.h"

#include "report/accuracy.h"
#include "report/provenance.h"

static const char *const FACTS[][2] = {{"domain", "verification.domain"},
                                       {"mismatches", "verification.mismatches"},
                                       {"mismatches in the sweep", "verification.swept_mismatches"},
                                       {"test vectors", "verification.vectors"},
                                       {"tolerance in ULP", "verification.tolerance_ulps"},
                                       {"absolute tolerance", "verification.tolerance_absolute"},
                                       {"relative tolerance", "verification.tolerance_relative"},
                                       {"largest error in the sample, ULP", "verification.max_error_ulps"},
                                       {"documented bound", "accuracy.bound"},
                                       {"worst error over the bound", "accuracy.bound_share"},
                                       {"inputs over the bound", "accuracy.inputs_over_bound"},
                                       {"errors everywhere", "accuracy.everywhere"},
                                       {"errors where bounded", "accuracy.where_bounded"},
                                       {"errors where timed", "accuracy.where_timed"},
                                       {"timed on", "timed_domain"},
                                       {"timed loop", "throughput.loop"},
                                       {"samples, op/clk/SM", "throughput.samples_ops_per_clock_per_sm"},
                                       {"samples, cycles", "latency.samples_cycles"},
                                       {"SASS in the loop, per op", "loop_instructions_per_op_by_opcode"},
                                       {"counted instructions per op", "counters.executed_instructions_per_op"},
                                       {"counted by pipe", "counters.instructions_per_op_by_pipe"},
                                       {"busy share by unit", "counters.busy_share_by_unit"},
                                       {"L2 reduction sectors per op", "counters.l2_reduction_sectors_per_op"},
                                       {"L2 atomic sectors per op", "counters.l2_atomic_sectors_per_op"},
                                       {"shared wavefronts per op", "counters.shared_wavefronts_per_op"},
                                       {"documented rate from", "documented.citation"},
                                       {"estimate's rates from", "estimate.citation"},
                                       {"published in", "citation"}};

/* More results of one piece of code than this go on in another table. */
enum { MOST_COLUMNS = 12 };

static char *scalar_text(const cJSON *item) {
    if (!cJSON_IsNumber(item))
        return json_scalar(item);
    return g_strdup_printf(item->valuedouble >= 1e5 && item->valuedouble < 1e15 ? "%.0f" : "%.5g",
                           item->valuedouble);
}

static char *fact_text(const cJSON *item) {
    if (!cJSON_IsArray(item) && !cJSON_IsObject(item))
        return scalar_text(item);
    GString *text = g_string_new(NULL);
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, item) {
        g_autofree char *value = scalar_text(member);
        if (*value)
            list_append(text, ", ", "%s%s%s", member->string ? member->string : "", member->string ? " " : "",
                        value);
    }
    return g_string_free(text, FALSE);
}

static GPtrArray *facts_of(const cJSON *result) {
    GPtrArray *facts = texts_new();
    g_ptr_array_add(facts, checked_against(result));
    g_ptr_array_add(facts, outside_domain(result));
    for (gsize i = 0; i < G_N_ELEMENTS(FACTS); i++)
        g_ptr_array_add(facts, fact_text(json_at(result, FACTS[i][1])));
    return facts;
}

static const char *fact_name(guint index) {
    return index == 0 ? "checked against" : index == 1 ? "out of range" : FACTS[index - 2][0];
}

static void append_facts(GString *html, const Section *section, const cJSON *const *results, guint count) {
    g_autoptr(Table) table = table_new("");
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    Column *names = table_new_column(table, "", false);
    for (guint i = 0; i < count; i++) {
        g_autofree char *point = result_label(section, results[i], LABEL_POINT | LABEL_BUILDS, NULL);
        table_new_column(table, point, false);
        g_ptr_array_add(columns, facts_of(results[i]));
    }
    for (guint fact = 0; fact < G_N_ELEMENTS(FACTS) + 2; fact++)
        for (guint i = 0, row = table->rows; i < count; i++) {
            const char *text = ((GPtrArray *)columns->pdata[i])->pdata[fact];
            if (!*text)
                continue;
            table_set(table, names, row, fact_name(fact));
            table_set(table, table->columns->pdata[i + 1], row, text);
        }
    g_autofree char *facts = table_html(table);
    g_string_append(html, facts);
}

static void append_code(GString *html, const char *title, const char *text) {
    g_autofree char *heading = html_text(title), *code = html_text(text);
    if (*text)
        g_string_append_printf(
            html, "<div class=\"code\"><p>%s <button type=\"button\">Copy</button></p><pre>%s</pre></div>\n",
            heading, code);
}

static char *code_key(const cJSON *result, gconstpointer unused G_GNUC_UNUSED) {
    return g_strdup_printf("%s\n%s\n%g", json_text(result, "benchmark"), json_text(result, "variant"),
                           json_number(result, "code"));
}

/* The variant, and the parameters on which all of the group agree. */
static char *group_label(const Section *section, const GPtrArray *group) {
    g_autoptr(GPtrArray) differing = g_ptr_array_new();
    EACH (char, name, section->varying) {
        g_autofree char *first = result_param(group->pdata[0], name);
        bool same = true;
        EACH (const cJSON, result, group) {
            g_autofree char *value = result_param(result, name);
            same = same && g_str_equal(first, value);
        }
        if (!same)
            g_ptr_array_add(differing, name);
    }
    g_ptr_array_add(differing, NULL);
    return result_label(section, group->pdata[0], LABEL_ALL, (const char *const *)differing->pdata);
}

static void append_group(GString *html, const Series *series, const Section *section, const GPtrArray *group) {
    const cJSON *code = result_code(group->pdata[0], series->code);
    g_autofree char *label = group_label(section, group), *summary = html_text(label),
                    *title = g_strdup_printf("SASS from %s %s", json_text(code, "compiler"),
                                             json_text(code, "flags"));
    g_string_append_printf(html, "<details class=\"variant\"><summary>%s</summary>\n", summary);
    append_code(html, "Source", json_text(code, "source_text"));
    append_code(html, title, json_text(code, "sass"));
    for (guint at = 0; at < group->len; at += MOST_COLUMNS)
        append_facts(html, section, (const cJSON *const *)group->pdata + at,
                     MIN(MOST_COLUMNS, group->len - at));
    g_string_append(html, "</details>\n");
}

char *details_html(const Series *series, const Section *section) {
    GString *html = g_string_new("<details><summary>Source, SASS, counters and verification</summary>\n");
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    EACH (cJSON, result, section->results)
        if (!g_str_equal(json_text(result, "status"), "skipped"))
            g_ptr_array_add(shown, result);
    g_autoptr(GPtrArray) groups = results_grouped_by(shown, code_key, NULL);
    EACH (const GPtrArray, group, groups)
        append_group(html, series, section, group);
    return g_string_free(g_string_append(html, "</details>\n"), FALSE);
}
