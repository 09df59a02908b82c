#include "report/reading.h"

#include "report/text.h"

#include <math.h>

const Quantity PER_CLOCK = {"throughput",
                            "op/clk/SM",
                            "operations per clock per SM (higher is better)",
                            "ops_per_clock_per_sm",
                            1,
                            "throughput",
                            "samples_ops_per_clock_per_sm"};
const Quantity PER_SECOND = {"per-second",
                             "Gop/s",
                             "billions of operations a second, whole GPU (higher is better)",
                             "ops_per_second",
                             1e-9,
                             "throughput",
                             "samples_ops_per_second"};
const Quantity REACHED = {"rates",
                          "reached",
                          "percent of the documented rate (higher is better)",
                          "ops_per_clock_per_sm",
                          100,
                          "throughput",
                          "samples_ops_per_clock_per_sm"};
const Quantity LATENCY = {"latency",        "latency", "latency in cycles (lower is better)",
                          "latency_cycles", 1,         "latency",
                          "samples_cycles", true};
const Quantity BEYOND_LOAD = {"beyond-load",
                              "beyond load",
                              "cycles added to a following load (lower is better)",
                              "latency_beyond_load_cycles",
                              1,
                              "latency",
                              "samples_cycles",
                              true};
const Quantity INSTRUCTIONS = {"instructions",
                               "instr",
                               "SASS instructions for each operation (fewer is better)",
                               "instructions_per_op",
                               1,
                               "",
                               "",
                               true};

const double NOISE[] = {[STEADY] = 1.02, [CONTENDED] = 1.5, [ERRATIC] = 10};

static double documented_rate_of(const cJSON *result) {
    return json_number(json_get(result, "documented"), "ops_per_clock_per_sm");
}

static Bound bound_of(const Quantity *quantity, const cJSON *result) {
    if (g_str_equal(quantity->loop, "throughput"))
        return json_is(result, "throughput_is_lower_bound") ? AT_LEAST : EXACTLY;
    return g_str_equal(quantity->loop, "latency") && json_is(result, "latency_is_upper_bound") ? AT_MOST
                                                                                               : EXACTLY;
}

Reading reading_of(const Quantity *quantity, const cJSON *result) {
    double scale = quantity->scale;
    if (quantity == &REACHED)
        scale = result_is_from(result, "measured") ? scale / documented_rate_of(result) : NAN;
    Reading reading = {json_number(result, quantity->key) * scale, .limit = quantity == &REACHED ? 100 : NAN,
                       .bound = bound_of(quantity, result)};
    if (quantity == &PER_CLOCK) {
        reading.limit = fmin(json_number(result, "peak_ops_per_clock_per_sm"), documented_rate_of(result));
        /* Instruction rates say nothing of contention, so a memory operation has no estimate worth drawing. */
        reading.estimated = result_is_from(result, "compiled") && !result_is_memory(result);
    }
    if (reading.estimated) {
        reading.value = json_number(json_get(result, "estimate"), "max_ops_per_clock_per_sm");
        reading.bound = AT_MOST;
    }
    /* Contended figures scatter by nature, and their whiskers show it. */
    reading.disturbed = result_is_disturbed(result, quantity) && result_steadiness(result) == STEADY;
    reading.throttled = quantity == &PER_SECOND && result_is_throttled(result);
    reading.low = reading.high = reading.value;
    const cJSON *sample = NULL, *samples = json_get(json_get(result, quantity->loop), quantity->samples);
    cJSON_ArrayForEach (sample, samples)
        if (cJSON_IsNumber(sample) && isfinite(sample->valuedouble)) {
            reading.low = fmin(reading.low, sample->valuedouble * scale);
            reading.high = fmax(reading.high, sample->valuedouble * scale);
        }
    return reading;
}

bool result_has(const cJSON *result, const Quantity *quantity) {
    return isfinite(reading_of(quantity, result).value);
}

Reading reading_ratio(Reading a, Reading b) {
    Bound inverse = (b.bound & AT_LEAST ? AT_MOST : EXACTLY) | (b.bound & AT_MOST ? AT_LEAST : EXACTLY);
    return (Reading){a.value / b.value, .bound = a.bound | inverse};
}

char *reading_text(Reading reading, const char *after) {
    static const char *const marks[] = {[EXACTLY] = "", [AT_LEAST] = ">=", [AT_MOST] = "<=", [ROUGHLY] = "~"};
    g_autofree char *figure = figure_text(reading.value);
    return *figure ? g_strconcat(marks[reading.bound], figure, after, NULL) : g_strdup("");
}

bool result_is_ok(const cJSON *result) { return g_str_equal(json_text(result, "status"), "ok"); }

bool result_is_fault(const cJSON *result) {
    return g_strv_contains((const char *[]){"wrong", "failed", NULL}, json_text(result, "status"));
}

bool result_is_memory(const cJSON *result) { return g_str_equal(json_text(result, "kind"), "memory"); }

bool result_is_narrow(const cJSON *result) {
    return json_is(json_get(result, "verification"), "narrower_domain");
}

bool result_is_over_bound(const cJSON *result) {
    return g_str_equal(json_text(json_get(result, "accuracy"), "verdict"), "over_bound");
}

bool result_is_from(const cJSON *result, const char *source) {
    return g_str_equal(json_text(result, "source"), source);
}

bool result_is_unchecked(const cJSON *result) {
    return result_is_from(result, "measured") && json_get(result, "ops_per_clock_per_sm") &&
           !json_is(result, "audited") && !json_is(result, "counted");
}

bool result_is_disturbed(const cJSON *result, const Quantity *quantity) {
    return json_is(json_get(result, quantity->loop), "disturbed");
}

bool result_is_disturbed_at_all(const cJSON *result) {
    return result_is_disturbed(result, &PER_CLOCK) || result_is_disturbed(result, &LATENCY);
}

bool result_is_throttled(const cJSON *result) {
    return cJSON_GetArraySize(json_at(result, "throughput.throttle_reasons")) > 0;
}

bool result_shared_gpu(const cJSON *result) { return json_is(json_get(result, "throughput"), "shared_gpu"); }

char *result_caveats(const cJSON *result, Reading reading) {
    g_autofree char *status = g_strdelimit(g_strdup(json_text(result, "status")), "_", ' ');
    const struct {
        bool holds;
        const char *text;
    } caveats[] = {{!result_is_ok(result), result_is_over_bound(result) ? "over its error bound" : status},
                   {reading.estimated, "estimated"},
                   {result_is_from(result, "published"), "published"},
                   {result_is_narrow(result), "narrower domain"},
                   {result_is_unchecked(result), "not audited or counted"},
                   {result_shared_gpu(result), "shared GPU"},
                   {reading.disturbed, "disturbed"},
                   {reading.throttled, "throttled"}};
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(caveats); i++)
        if (caveats[i].holds)
            g_string_append_printf(text, "%s%s", text->len ? ", " : " (", caveats[i].text);
    return g_string_free(g_string_append(text, text->len ? ")" : ""), FALSE);
}

static bool swaps_in_shared_memory(const cJSON *result) {
    const cJSON *opcode = NULL;
    cJSON_ArrayForEach (opcode, json_get(result, "atomic_instructions"))
        if (cJSON_IsString(opcode) && g_str_has_prefix(opcode->valuestring, "ATOMS.CAS"))
            return true;
    return false;
}

/* What stays inside an SM repeats, unless it retries. What goes to L2 depends on where its addresses happen to
 * land, and threads that retry there settle into a different rhythm in each run. */
Steadiness result_steadiness(const cJSON *result) {
    bool shared = g_str_equal(json_text(json_get(result, "params"), "space"), "shared");
    if (!result_is_memory(result) || (shared && cJSON_IsFalse(json_get(result, "cas_loop"))))
        return STEADY;
    return json_is(result, "cas_loop") && !shared && !swaps_in_shared_memory(result) ? ERRATIC : CONTENDED;
}
