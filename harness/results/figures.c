#include "results/figures.h"

#include "base/stats.h"

#include <math.h>

/* A unit this busy is what limits the variant. */
static const double SATURATED = 0.85;

/* A figure is only a bound if the loop's glue and control come to over 1% of the operation, or if with the
 * moves that the compiler added they come to over 10%. */
static bool is_burdened(const Loop *loop, LoopCost cost) {
    double control = loop->lead == THROUGHPUT ? (double)LOOP_CONTROL / unroll_copies(loop_timed(loop)) : 0;
    return loop->glue + control > 0.01 * cost.own || !(cost.overhead <= 0.1 * cost.own);
}

static double put_samples(cJSON *detail, const char *key, const double *samples) {
    cJSON *array = cJSON_AddArrayToObject(detail, key);
    for (guint i = 0; i < SAMPLES; i++)
        if (isfinite(samples[i]))
            cJSON_AddItemToArray(array, json_figure(samples[i]));
    return stats_median(samples, SAMPLES);
}

static cJSON *put_loop(cJSON *result, const char *key, const Loop *loop, const Timing *timing) {
    cJSON *detail = cJSON_AddObjectToObject(result, key);
    json_put_text(detail, "loop", loop_form_name(loop->form));
    json_put_figure(detail, "chains", loop_timed(loop).chains);
    json_put_figure(detail, "steps", loop_timed(loop).steps);
    if (!timing)
        return detail;
    json_put_figure(detail, "threads", timing->threads);
    json_put_figure(detail, "short_trips", timing->short_trips);
    json_put_figure(detail, "long_trips", timing->long_trips);
    json_put_figure(detail, "spread", stats_spread(timing->cycles, SAMPLES));
    json_put_figure(detail, "retakes", timing->retakes);
    if (timing->disturbed)
        cJSON_AddTrueToObject(detail, "disturbed");
    return detail;
}

static void put_sensors(cJSON *detail, const Sensors *sensors) {
    json_put_figure(detail, "nvml_clock_mhz", sensors->clock_mhz ? (double)sensors->clock_mhz : NAN);
    json_put_figure(detail, "temperature_c", sensors->temperature_c ? (double)sensors->temperature_c : NAN);
    if (sensors->shared)
        cJSON_AddTrueToObject(detail, "shared_gpu");
    g_auto(GStrv) reasons = g_strsplit(sensors->throttle, ",", 0);
    if (sensors->read)
        cJSON_AddItemToObject(
            detail, "throttle_reasons",
            cJSON_CreateStringArray((const char *const *)reasons, (int)g_strv_length(reasons)));
}

static void put_throughput(cJSON *result, const Case *c) {
    const Timing *timing = c->throughput;
    double per_clock[SAMPLES], per_second[SAMPLES];
    for (guint i = 0; timing && i < SAMPLES; i++) {
        double ops = timing->calls * c->variant->subject.ops_per_call;
        per_clock[i] = ops / timing->cycles[i] / timing->sms;
        per_second[i] = ops / timing->seconds[i];
    }
    cJSON *detail = put_loop(result, "throughput", &c->audit.throughput->loop, timing);
    if (!timing)
        return;
    json_put_figure(detail, "sms", timing->sms);
    json_put_figure(detail, "clock_hz", timing->clock_hz);
    put_sensors(detail, &timing->sensors);
    json_put_figure(result, "ops_per_clock_per_sm",
                    put_samples(detail, "samples_ops_per_clock_per_sm", per_clock));
    json_put_figure(result, "ops_per_second", put_samples(detail, "samples_ops_per_second", per_second));
}

static void put_latency(cJSON *result, const Case *c) {
    const Loop *loop = &c->slowest_path->loop;
    double cycles[SAMPLES];
    for (guint i = 0; i < SAMPLES; i++)
        cycles[i] = c->latency->cycles[i] * c->latency->threads / c->latency->calls - c->latency->load_cycles;
    cJSON *detail = put_loop(result, "latency", loop, c->latency);
    bool deducted = loop->wait == WM_THEN_LOAD;
    json_put_figure(result, deducted ? "latency_beyond_load_cycles" : "latency_cycles",
                    put_samples(detail, "samples_cycles", cycles));
    json_put_figure(detail, "load_cycles", deducted ? c->latency->load_cycles : NAN);
    /* A round trip includes the arithmetic that makes the next address wait for it. */
    if (loop->wait == WM_ROUND_TRIP)
        cJSON_AddTrueToObject(result, "latency_is_upper_bound");
    if (loop->form == FORM_MEMORY)
        return;
    if (loop->form == FORM_FEEDBACK)
        json_put_text(detail, "through", c->variant->subject.signature.name[loop->lead]);
    LoopCost cost = c->audit.audited ? audit_cost(&c->audit, c->slowest_path) : (LoopCost){0, loop->glue};
    json_put_figure(detail, "overhead_instructions", cost.overhead);
    if (is_burdened(loop, cost))
        cJSON_AddTrueToObject(result, "latency_is_upper_bound");
}

static void put_metric(cJSON *result, const Count *count, double ops_per_call) {
    cJSON *metrics = cJSON_GetObjectItem(result, "metrics");
    cJSON *metric =
        cJSON_AddObjectToObject(metrics ? metrics : cJSON_AddObjectToObject(result, "metrics"), count->metric);
    json_put_figure(metric, "long_launch", count->launch);
    json_put_figure(metric, "per_op", count->per_call / ops_per_call);
}

/* Returns the unit that limits the variant, or NULL. */
static const char *put_counters(cJSON *result, const Case *c) {
    double ops = c->variant->subject.ops_per_call,
           calls_per_clock = json_number(result, "ops_per_clock_per_sm") / ops, most = 0;
    cJSON *counters = cJSON_AddObjectToObject(result, "counters");
    json_put_figure(counters, "executed_instructions_per_op", case_executed(c) / ops);
    if (case_counts_disagree(c))
        cJSON_AddTrueToObject(counters, "more_than_in_sass");
    cJSON *pipes = cJSON_AddObjectToObject(counters, "instructions_per_op_by_pipe"),
          *busy = cJSON_AddObjectToObject(counters, "busy_share_by_unit");
    const char *limit = NULL;
    for (const Count *count = (Count *)c->counts->data; count < (Count *)c->counts->data + c->counts->len;
         count++) {
        double share = count->per_call * calls_per_clock / count->peak;
        g_autofree char *key = g_strconcat(count->key, "_per_op", NULL);
        if (!*count->key)
            put_metric(result, count, ops);
        else if (isnan(count->peak) && c->variant->subject.own.is_memory)
            json_put_figure(counters, key, count->per_call / ops);
        if (!(share >= 0.0005))
            continue;
        json_put_figure(busy, count->key, share);
        if (g_str_has_prefix(count->metric, "sm__inst_executed_pipe"))
            json_put_figure(pipes, count->key, case_lanes(c) * count->per_call / ops);
        /* Where a pipe is as busy as the scheduler, the pipe says more. */
        if (share >= SATURATED && share > most - (limit && g_str_equal(limit, "issue") ? 0.01 : -0.01)) {
            most = share;
            limit = count->key;
        }
    }
    return limit;
}

/* Where the path depends on the operands, only the counters know how many instructions run. */
static LoopCost cost_of(const Case *c) {
    const Attempt *attempt = c->audit.throughput;
    if (c->audit.audited && !c->audit.value_dependent && !case_counts_disagree(c))
        return audit_cost(&c->audit, attempt);
    /* In a debug build the harness's own code cannot be told from the operation's. */
    if (build_is_debug(c->benchmark->build))
        return (LoopCost){NAN, NAN};
    double overhead = attempt->loop.glue + (double)LOOP_CONTROL / unroll_copies(loop_timed(&attempt->loop));
    return (LoopCost){case_executed(c) - overhead, overhead};
}

static void put_mix(cJSON *result, const Case *c) {
    const Listing *listing = attempt_timed_kernel(c->audit.throughput)->listing;
    double ops =
        (double)unroll_copies(loop_timed(&c->audit.throughput->loop)) * c->variant->subject.ops_per_call;
    cJSON *mix = cJSON_AddObjectToObject(result, "loop_instructions_per_op_by_opcode");
    g_autoptr(GList) opcodes = g_list_sort(g_hash_table_get_keys(listing->loop.mix), (GCompareFunc)g_strcmp0);
    for (const GList *opcode = opcodes; opcode; opcode = opcode->next)
        json_put_figure(mix, opcode->data, tally_count(&listing->loop, opcode->data) / ops);
}

static void put_atomics(cJSON *result, const Case *c) {
    cJSON_AddBoolToObject(result, "returns_old_value", c->variant->subject.own.returns_old);
    if (!c->audit.audited)
        return;
    /* From the timed loop, which the rest of its kernel can change. */
    const Listing *timed = attempt_timed_kernel(c->audit.throughput)->listing;
    g_auto(GStrv) atomics = tally_atomics(&timed->loop);
    cJSON_AddItemToObject(result, "atomic_instructions",
                          cJSON_CreateStringArray((const char *const *)atomics, (int)g_strv_length(atomics)));
    cJSON_AddBoolToObject(result, "cas_loop", binary_kernel(c->audit.lone, "wm_lone")->listing->retries_cas);
}

void figures_put(cJSON *result, const Case *c) {
    const Audit *audit = &c->audit;
    bool memory = c->variant->subject.own.is_memory;
    double ops = c->variant->subject.ops_per_call;
    LoopCost cost = cost_of(c);
    cJSON_AddBoolToObject(result, "audited", audit->audited);
    cJSON_AddBoolToObject(result, "counted", c->counts != NULL);
    json_put_figure(result, "instructions_per_op", cost.own / ops);
    json_put_figure(result, "overhead_instructions_per_op", cost.overhead / ops);
    if (audit->audited && audit->value_dependent) {
        cJSON_AddTrueToObject(result, "value_dependent");
        json_put_figure(result, "static_instructions_per_op", audit_cost(audit, audit->throughput).own / ops);
    } else if (audit->audited) {
        put_mix(result, c);
    }
    if (memory)
        put_atomics(result, c);
    put_throughput(result, c);
    if (c->latency)
        put_latency(result, c);
    const char *limit = c->counts ? put_counters(result, c) : NULL;
    json_put_text(result, "limiting_unit", limit);

    /* The loop's own instructions are logic and moves, which cost nothing while a slow pipe is full. */
    bool hidden =
        limit && (g_str_equal(limit, "xu") || g_str_equal(limit, "fp64") || g_str_equal(limit, "lsu"));
    if (c->throughput && !memory && !hidden && is_burdened(&audit->throughput->loop, cost))
        cJSON_AddTrueToObject(result, "throughput_is_lower_bound");
}
