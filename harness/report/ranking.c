#include "report/ranking.h"

#include "report/accuracy.h"
#include "report/break_even.h"
#include "report/remarks.h"

#include <math.h>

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

static void set_reading(Table *table, const char *column, guint row, Reading reading, const char *after) {
    table_put(table, column, true, row, reading_text(reading, after));
}

static void set_figure(Table *table, const char *column, guint row, double value) {
    set_reading(table, column, row, (Reading){value}, "");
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

/* Without the modifiers that nearly every atomic has. */
static char *brief_opcode(const char *opcode) {
    static const char *const usual[] = {"E", "STRONG", "GPU", "RN", "FTZ", "SPIN", NULL};
    g_auto(GStrv) parts = g_strsplit(opcode, ".", 0);
    GString *brief = g_string_new(NULL);
    for (char **part = parts; *part; part++)
        if (!g_strv_contains(usual, *part))
            list_append(brief, ".", "%s", *part);
    return g_string_free(brief, FALSE);
}

/* Which instruction ran, and the counters' proof: a merged warp makes a 32nd of the traffic, a CAS loop more.
 */
static void set_atomics(Table *table, guint row, const cJSON *result) {
    const cJSON *opcode = NULL, *counters = json_get(result, "counters");
    GString *text = g_string_new(NULL);
    cJSON_ArrayForEach (opcode, json_get(result, "atomic_instructions")) {
        g_autofree char *brief = brief_opcode(cJSON_IsString(opcode) ? opcode->valuestring : "");
        list_append(text, " ", "%s", brief);
    }
    g_string_append(text, json_is(result, "cas_loop") ? " loop" : "");
    table_put(table, "atomic", false, row, g_string_free(text, FALSE));
    double sectors = json_number(counters, "l2_reduction_sectors_per_op") +
                     json_number(counters, "l2_atomic_sectors_per_op");
    double wavefronts = json_number(counters, "shared_wavefronts_per_op");
    set_figure(table, "L2/op", row, sectors > 1e-6 ? sectors : NAN);
    set_figure(table, "smem/op", row, wavefronts > 1e-6 ? wavefronts : NAN);
    table_set(table, table_column(table, "old value", false), row,
              !json_get(result, "returns_old_value") ? ""
              : json_is(result, "returns_old_value") ? "yes"
                                                     : "no");
}

static void set_estimate(Table *table, guint row, const cJSON *result) {
    const cJSON *estimate = json_get(result, "estimate");
    set_reading(table, "estimate", row,
                (Reading){json_number(estimate, "max_ops_per_clock_per_sm"), .bound = AT_MOST}, "");
    table_put(table, "bound by", false, row, g_strdup(json_text(estimate, "unit")));
}

static void set_speed(Table *table, guint row, const cJSON *result, const cJSON *first) {
    const char *doubt = result_is_unchecked(result) ? "?" : result_shared_gpu(result) ? "!" : "";
    Reading rate = result_is_from(result, "compiled") ? (Reading){NAN} : reading_of(&PER_CLOCK, result),
            ratio = reading_ratio(rate, reading_of(&PER_CLOCK, first));
    set_reading(table, PER_CLOCK.column, row, rate, doubt);
    set_figure(table, "documented", row, json_number(json_get(result, "documented"), PER_CLOCK.key));
    set_reading(table, REACHED.column, row, reading_of(&REACHED, result), "%");
    set_reading(table, "of peak", row,
                reading_ratio(rate, (Reading){json_number(result, "peak_ops_per_clock_per_sm") / 100}), "%");
    set_reading(table, PER_SECOND.column, row, reading_of(&PER_SECOND, result), doubt);
    set_reading(table, "ratio", row, result == first ? (Reading){ratio.value} : ratio, "x");
    set_reading(table, LATENCY.column, row, reading_of(&LATENCY, result), doubt);
    set_reading(table, BEYOND_LOAD.column, row, reading_of(&BEYOND_LOAD, result), doubt);
}

static void set_row(Table *table, const Section *section, const cJSON *result, const cJSON *first,
                    bool in_full) {
    guint row = table->rows;
    EACH (const char, name, section->varying) {
        g_autofree char *heading = g_strconcat(name, "=", NULL);
        table_put(table, heading, true, row, result_param(result, name));
    }
    table_put(table, "variant", false, row, result_label(section, result, LABEL_VARIANT, NULL));
    set_speed(table, row, result, first);
    set_instructions(table, row, result);
    set_atomics(table, row, result);
    set_limit(table, row, result);
    set_estimate(table, row, result);
    const cJSON *metric = NULL, *metrics = json_object(result, "metrics");
    cJSON_ArrayForEach (metric, metrics) {
        g_autofree char *heading = g_strconcat(metric->string, json_get(metric, "per_op") ? "/op" : "", NULL);
        set_figure(table, heading, row,
                   json_number(metric, json_get(metric, "per_op") ? "per_op" : "long_launch"));
    }
    accuracy_set_columns(table, row, result);
    table_put(table, "status", false, row, g_strdup(json_text(result, "status")));
    if (in_full || (!json_get(result, "throughput") && result_is_ok(result)))
        table_put(table, "checked against", false, row, checked_against(result));
}

static Table *rank(const Section *section, bool in_full) {
    g_autofree char *title = section_title(section), *conditions = section_conditions(section);
    g_autofree char *heading = *conditions ? g_strdup_printf("%s (%s)", title, conditions) : g_strdup(title);
    Table *table = table_new(heading);
    g_autoptr(GPtrArray) points = results_grouped(section, section->results, LABEL_POINT, NULL);
    EACH (GPtrArray, point, points) {
        const cJSON *first = NULL;
        EACH (const cJSON, result, point)
            first = first || point->len == 1 || merit(result) < 0 ? first : result;
        remark_on_point(table, section, point);
        g_ptr_array_sort(point, best_first);
        /* In a long table, skipped cases are left to the notes. */
        EACH (const cJSON, result, point)
            if (section->results->len <= SHORT_TABLE || !g_str_equal(json_text(result, "status"), "skipped"))
                set_row(table, section, result, first, in_full);
    }
    note_break_evens(table, section);
    remark_on_marks(table, section);
    return table;
}

Table *ranking_table(const Section *section) { return rank(section, false); }
Table *ranking_table_in_full(const Section *section) { return rank(section, true); }
