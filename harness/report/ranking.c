#include "report/ranking.h"

#include "report/break_even.h"

#include <math.h>
#include <string.h>

enum { SHORT_TABLE = 16 };

static double merit(const cJSON *result) {
    double rate = json_number(result, "ops_per_clock_per_sm");
    return isnan(rate) ? -1 : rate;
}

static int best_first(gconstpointer a, gconstpointer b) {
    const cJSON *x = *(const cJSON *const *)a, *y = *(const cJSON *const *)b;
    return result_is_ok(x) != result_is_ok(y) ? result_is_ok(y) - result_is_ok(x)
                                              : (merit(x) < merit(y)) - (merit(x) > merit(y));
}

/* The results that may be compared with each other, a group for each point. */
static GPtrArray *points_of(const Section *section) {
    return results_grouped(section, section->results, LABEL_POINT, NULL);
}

GPtrArray *ranking_order(const Section *section) {
    g_autoptr(GPtrArray) points = points_of(section);
    GPtrArray *order = g_ptr_array_new();
    EACH (GPtrArray, point, points) {
        g_ptr_array_sort(point, best_first);
        g_ptr_array_extend(order, point, NULL, NULL);
    }
    return order;
}

static void set_figure(Table *table, const char *column, guint row, const char *before, double value,
                       const char *after) {
    g_autofree char *figure = figure_text(value),
                    *text = *figure ? g_strconcat(before, figure, after, NULL) : g_strdup("");
    table_set(table, table_column(table, column, true), row, text);
}

static void set_instructions(Table *table, guint row, const cJSON *result) {
    double own = json_number(result, "instructions_per_op"),
           overhead = json_number(result, "overhead_instructions_per_op");
    double whole = json_number(result, "static_instructions_per_op"),
           executed = json_number(json_get(result, "counters"), "executed_instructions_per_op");
    g_autoptr(GString) text = g_string_new(NULL);
    if (!isnan(own))
        g_string_printf(text, "%.4g", round(own * 10) / 10);
    else if (!isnan(executed))
        g_string_printf(text, "%.0f with the loop", executed);
    else if (!isnan(whole))
        g_string_printf(text, "%.0f in all paths", whole);
    if (!isnan(own) && overhead >= 0.05)
        g_string_append_printf(text, " +%.3g", round(overhead * 10) / 10);
    table_set(table, table_column(table, "instr", true), row, text->str);
}

/* Where no unit is full, the busiest one still says something. */
static void set_limit(Table *table, guint row, const cJSON *result) {
    const cJSON *unit = NULL, *busiest = NULL,
                *shares = json_object(json_get(result, "counters"), "busy_share_by_unit");
    cJSON_ArrayForEach (unit, shares)
        busiest = !busiest || unit->valuedouble > busiest->valuedouble ? unit : busiest;
    bool memory = g_str_equal(json_text(result, "kind"), "memory");
    g_autofree char *none =
        busiest && !memory ? g_strdup_printf("none (%s %.0f%%)", busiest->string, 100 * busiest->valuedouble)
                           : g_strdup("");
    table_set(table, table_column(table, "limit", false), row,
              json_get(result, "limiting_unit") ? json_text(result, "limiting_unit") : none);
}

/* Which instruction ran, and the counters' proof: a merged warp makes a 32nd of the traffic, a CAS loop more.
 */
static void set_atomics(Table *table, guint row, const cJSON *result) {
    const cJSON *opcode = NULL, *counters = json_get(result, "counters");
    g_autoptr(GRegex) noise = g_regex_new("\\.(E|STRONG|GPU|RN|FTZ|SPIN)\\b", 0, 0, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    cJSON_ArrayForEach (opcode, json_get(result, "atomic_instructions")) {
        g_autofree char *full = plain_text(cJSON_IsString(opcode) ? opcode->valuestring : ""),
                        *brief = g_regex_replace_literal(noise, full, -1, 0, "", 0, NULL);
        g_string_append_printf(text, "%s%s", text->len ? " " : "", brief);
    }
    table_set(table, table_column(table, "atomic", false), row,
              g_string_append(text, json_is(result, "cas_loop") ? " loop" : "")->str);
    double sectors = json_number(counters, "l2_reduction_sectors_per_op") +
                     json_number(counters, "l2_atomic_sectors_per_op");
    double wavefronts = json_number(counters, "shared_wavefronts_per_op");
    set_figure(table, "L2/op", row, "", sectors > 1e-6 ? sectors : NAN, "");
    set_figure(table, "smem/op", row, "", wavefronts > 1e-6 ? wavefronts : NAN, "");
    table_set(table, table_column(table, "old value", false), row,
              !json_get(result, "returns_old_value") ? ""
              : json_is(result, "returns_old_value") ? "yes"
                                                     : "no");
}

static void set_checked(Table *table, guint row, const cJSON *result) {
    const cJSON *verification = json_get(result, "verification");
    const char *against = json_text(verification, "against");
    double swept = json_number(verification, "swept_inputs"), inputs = json_number(verification, "inputs");
    g_autoptr(GString) text = g_string_new(NULL);
    if (g_str_equal(against, "nothing"))
        g_string_assign(text,
                        json_get(verification, "vectors") ? "its vectors" : "nothing: it is the baseline");
    else if (g_str_equal(against, "cpu") && inputs > 0)
        g_string_printf(text, "the CPU, on %s%.0f inputs",
                        isnan(swept) && json_is(verification, "whole_domain") ? "all " : "", inputs);
    else if (*against)
        g_string_assign(text, g_str_equal(against, "cpu") ? "the CPU" : "");
    if (swept > 0 || g_str_equal(against, "first"))
        g_string_append_printf(text, "%sthe first, on %s%.0f inputs", text->len ? "; " : "",
                               json_is(verification, "whole_domain") ? "all " : "",
                               swept > 0 ? swept : fmax(inputs, 0));
    if (json_get(verification, "contended_operations"))
        g_string_append(text, ", and under contention");
    table_set(table, table_column(table, "checked against", false), row, text->str);
}

static void set_ratio(Table *table, guint row, const cJSON *result, const cJSON *first) {
    bool mine = json_is(result, "throughput_is_lower_bound"),
         theirs = json_is(first, "throughput_is_lower_bound");
    const char *mark = result == first || (!mine && !theirs) ? "" : mine && theirs ? "~" : mine ? ">=" : "<=";
    set_figure(table, "ratio", row, mark,
               json_number(result, "ops_per_clock_per_sm") / json_number(first, "ops_per_clock_per_sm"), "x");
}

static void set_row(Table *table, const Section *section, const cJSON *result, const cJSON *first) {
    guint row = table->rows;
    EACH (const char, name, section->varying) {
        g_autofree char *value = result_param(result, name), *heading = g_strconcat(name, "=", NULL);
        table_set(table, table_column(table, heading, true), row, value);
    }
    g_autofree char *variant = result_label(section, result, LABEL_VARIANT, NULL);
    table_set(table, table_column(table, "variant", false), row, variant);
    const char *at_least = json_is(result, "throughput_is_lower_bound") ? ">=" : "",
               *doubt = result_is_unchecked(result) ? "?" : "";
    double rate = json_number(result, "ops_per_clock_per_sm"),
           documented = json_number(json_get(result, "documented"), "ops_per_clock_per_sm");
    set_figure(table, "op/clk/SM", row, at_least, rate, doubt);
    set_figure(table, "documented", row, "", documented, "");
    set_figure(table, "reached", row, at_least, 100 * rate / documented, "%");
    set_figure(table, "of peak", row, at_least, 100 * rate / json_number(result, "peak_ops_per_clock_per_sm"),
               "%");
    set_figure(table, "Gop/s", row, at_least, json_number(result, "ops_per_second") / 1e9, doubt);
    set_ratio(table, row, result, first);
    set_figure(table, "latency", row, json_is(result, "latency_is_upper_bound") ? "<=" : "",
               json_number(result, "latency_cycles"), doubt);
    set_figure(table, "beyond load", row, "", json_number(result, "latency_beyond_load_cycles"), doubt);
    set_instructions(table, row, result);
    set_atomics(table, row, result);
    set_limit(table, row, result);
    const cJSON *metric = NULL, *metrics = json_object(result, "metrics");
    cJSON_ArrayForEach (metric, metrics) {
        g_autofree char *heading = g_strconcat(metric->string, json_get(metric, "per_op") ? "/op" : "", NULL);
        set_figure(table, heading, row, "",
                   json_number(metric, json_get(metric, "per_op") ? "per_op" : "long_launch"), "");
    }
    table_set(table, table_column(table, "status", false), row, json_text(result, "status"));
    if (!json_get(result, "throughput") && result_is_ok(result))
        set_checked(table, row, result);
}

char *builds_that_are_right(const Section *section, const cJSON *result) {
    if (!g_str_equal(json_text(result, "status"), "wrong"))
        return NULL;
    g_autofree char *own = result_label(section, result, LABEL_VARIANT | LABEL_POINT, NULL);
    GString *builds = g_string_new(NULL);
    EACH (const cJSON, other, section->results) {
        g_autofree char *label = result_label(section, other, LABEL_VARIANT | LABEL_POINT, NULL),
                        *build = result_label(section, other, LABEL_BUILDS, NULL);
        if (result_is_ok(other) && g_str_equal(label, own))
            g_string_append_printf(builds, "%s[%s]", builds->len ? " " : "", build);
    }
    return g_string_free(builds, builds->len == 0);
}

static void note_findings(Table *table, const Section *section, const cJSON *result) {
    g_autofree char *label = result_label(section, result, LABEL_VARIANT | LABEL_BUILDS, NULL),
                    *full = result_label(section, result, LABEL_ALL, NULL);
    const cJSON *verification = json_get(result, "verification"),
                *literal = json_get(verification, "literal_difference"),
                *throughput = json_get(result, "throughput");
    double wrong = json_number(verification, "swept_mismatches");
    g_autofree char *count =
        wrong > 0 && g_strv_contains((const char *[]){"differs", "known_wrong", "wrong", NULL},
                                     json_text(result, "status"))
            ? g_strdup_printf(" (%.0f of %.0f inputs)", wrong, json_number(verification, "swept_inputs"))
            : g_strdup("");
    g_autofree char *right_in = builds_that_are_right(section, result);
    bool is_fault = g_strv_contains((const char *[]){"wrong", "failed", NULL}, json_text(result, "status"));
    if (*json_text(result, "reason"))
        table_note(table, "%s: %s%s%s%s", is_fault ? full : label, json_text(result, "reason"), count,
                   right_in ? "; it is right in " : "", right_in ? right_in : "");
    if (json_is(verification, "narrower_domain"))
        table_note(table, "%s holds only for %s", label, json_text(verification, "domain"));
    if (json_is(json_get(result, "counters"), "more_than_in_sass"))
        table_note(table, "%s ran more instructions than its SASS shows, so the count is the counters'", full);
    if (literal)
        table_note(table, "%s: with the literals %s the compiler gives %s, and the GPU %s", label,
                   json_text(literal, "input"), json_text(literal, "got"), json_text(literal, "expected"));
    if (json_is(result, "value_dependent") && *json_text(result, "timed_domain"))
        table_note(table, "%s depends on its operands, which were %s", label,
                   json_text(result, "timed_domain"));
    if (json_is(throughput, "disturbed") || json_is(json_get(result, "latency"), "disturbed"))
        table_note(table, "%s: its samples scattered, or its two timings disagree", full);
    const cJSON *reason = NULL;
    cJSON_ArrayForEach (reason, json_get(throughput, "throttle_reasons"))
        table_note(table, "%s: the card was throttling (%s)", label,
                   cJSON_IsString(reason) ? reason->valuestring : "");
}

static void note_same_code(Table *table, const Section *section, const GPtrArray *point) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (cJSON, result, point) {
        const char *digest = json_text(result, "sass_digest");
        const cJSON *earlier = *digest ? g_hash_table_lookup(seen, digest) : NULL;
        if (!earlier) {
            g_hash_table_insert(seen, (gpointer)digest, result);
            continue;
        }
        g_autofree char *a = result_label(section, result, LABEL_VARIANT | LABEL_BUILDS, NULL),
                        *b = result_label(section, earlier, LABEL_VARIANT | LABEL_BUILDS, NULL);
        table_note(table, "identical SASS: [%s] and [%s]", a, b);
    }
}

Table *ranking_table(const Section *section) {
    g_autofree char *title = section_title(section), *conditions = section_conditions(section);
    g_autofree char *heading = *conditions ? g_strdup_printf("%s (%s)", title, conditions) : g_strdup(title);
    Table *table = table_new(heading);
    g_autoptr(GPtrArray) points = points_of(section);
    bool bounded = false, unchecked = false;
    EACH (GPtrArray, point, points) {
        const cJSON *first = NULL;
        EACH (const cJSON, result, point) {
            first = first || point->len == 1 || merit(result) < 0 ? first : result;
            bounded |=
                json_is(result, "throughput_is_lower_bound") || json_is(result, "latency_is_upper_bound");
            unchecked |= result_is_unchecked(result);
            note_findings(table, section, result);
        }
        note_same_code(table, section, point);
        g_ptr_array_sort(point, best_first);
        /* In a long table, skipped cases are left to the notes. */
        EACH (const cJSON, result, point)
            if (section->results->len <= SHORT_TABLE || !g_str_equal(json_text(result, "status"), "skipped"))
                set_row(table, section, result, first);
    }
    note_break_evens(table, section);
    if (bounded)
        table_note(table, ">= and <= mark figures that include instructions which the timed loop had to add");
    if (unchecked)
        table_note(table, "? marks figures that were neither audited nor counted");
    return table;
}

char *provenance(const cJSON *file) {
    const cJSON *device = json_get(file, "device"), *entry = NULL;
    GString *text = g_string_new(NULL);
    if (json_get(device, "sms"))
        g_string_printf(text, "%s, %s, %.0f SMs", json_text(device, "name"), json_text(device, "arch"),
                        json_number(device, "sms"));
    else
        g_string_printf(text, "Compiled for %s, not measured", json_text(device, "arch"));
    if (json_number(device, "clock_hz") > 0)
        g_string_append_printf(text, " at %.0f MHz", json_number(device, "clock_hz") / 1e6);
    cJSON_ArrayForEach (entry, json_get(file, "code"))
        if (!strstr(text->str, json_text(entry, "compiler")) && text->len < 200)
            g_string_append_printf(text, ", %s", json_text(entry, "compiler"));
    g_autofree char *raw = g_string_free(text, FALSE);
    return plain_text(raw);
}
