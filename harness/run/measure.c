#include "base/progress.h"
#include "base/stats.h"
#include "run/stages.h"

#include <math.h>
#include <string.h>

enum { COUNT_BATCH = 512 };

/* Keeping the best of several timings must not reward noise. */
static const double CLEARLY_FASTER = 0.994;

static Work loop_work(const Run *run, const Case *c, JobKind kind, const Attempt *attempt) {
    Work work = case_work(run, c, kind, attempt->binary, c->check);
    work.job.loop = attempt->loop;
    work.job.threads = c->throughput ? c->throughput->threads : 0;
    /* A variant that is known to be wrong may be so in a different way in each kernel. */
    work.job.check_loop = c->status != STATUS_KNOWN_WRONG;
    return work;
}

static Timing *time_loop(Run *run, Case *c, const Attempt *attempt, GError **error) {
    Work work = loop_work(run, c, JOB_TIME, attempt);
    g_autoptr(GBytes) timing = case_is_live(c) && !*error ? case_call(run, c, &work, error) : NULL;
    return timing ? g_memdup2(g_bytes_get_data(timing, NULL), sizeof(Timing)) : NULL;
}

static double cycles_each(const Timing *timing) {
    return stats_median(timing->cycles, SAMPLES) / timing->calls;
}

/* Of two paths that take the same time, the loop with less of its own in it gives the exact figure. */
static bool is_longer(const Case *c, const Attempt *path, const Timing *timing) {
    double ratio = cycles_each(timing) / cycles_each(c->latency);
    if (fabs(ratio - 1) > 0.005)
        return ratio > 1;
    return audit_cost(&c->audit, path).overhead < audit_cost(&c->audit, c->slowest_path).overhead;
}

static void time_case(Run *run, Case *c, GError **error) {
    for (guint i = 0; i < c->audit.rival_count; i++) {
        g_autofree Timing *timing = time_loop(run, c, c->audit.rivals[i], error);
        if (timing && (!c->throughput || cycles_each(timing) < CLEARLY_FASTER * cycles_each(c->throughput))) {
            g_free(c->throughput);
            c->throughput = g_steal_pointer(&timing);
            c->audit.throughput = c->audit.rivals[i];
        }
    }
    for (guint i = 0; i < c->audit.latencies; i++) {
        g_autofree Timing *latency = time_loop(run, c, c->audit.latency[i], error);
        if (latency && (!c->latency || is_longer(c, c->audit.latency[i], latency))) {
            g_free(c->latency);
            c->latency = g_steal_pointer(&latency);
            c->slowest_path = c->audit.latency[i];
        }
    }
}

static bool read_conditions(Run *run, GError **error) {
    g_autoptr(GBytes) conditions = client_call(run->client, &(Work){.job.kind = JOB_CONDITIONS}, error);
    if (!conditions)
        return false;
    memcpy(&run->conditions, g_bytes_get_data(conditions, NULL), sizeof run->conditions);
    if (*run->conditions.no_sensors)
        g_ptr_array_add(run->absent,
                        g_strconcat("No temperature or throttle reasons: ", run->conditions.no_sensors, NULL));
    return true;
}

bool stage_time(Run *run, GError **error) {
    bool know_conditions = false;
    progress_expect(run->plan->cases->len);
    EACH (Case, c, run->plan->cases) {
        if (case_is_live(c))
            time_case(run, c, error);
        if (*error)
            return false;
        if (!know_conditions && c->throughput && case_is_live(c) &&
            !(know_conditions = read_conditions(run, error)))
            return false;
        progress_step();
    }
    return true;
}

/* Counters that fail cost only themselves, unless the user named a metric that does not exist. */
static bool counters_call(Run *run, const Work *work, GBytes **payload, GError **error) {
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) reply = run->no_counters ? NULL : client_call(run->client, work, &cause);
    if (cause && cause->code == ERROR_INPUT) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    if (cause) {
        run->no_counters = true;
        g_ptr_array_add(run->absent, g_strconcat("No counters: ", cause->message, NULL));
    }
    if (payload)
        *payload = g_steal_pointer(&reply);
    return true;
}

bool stage_open_counters(Run *run, guint arm_for, GError **error) {
    if (!client_open(run->client, NULL, NULL, error))
        return false;
    g_autofree char *names = run->order->metrics ? g_strjoinv("\n", run->order->metrics) : g_strdup("");
    g_autoptr(GBytes) data = g_bytes_new_static(names, strlen(names));
    return counters_call(run, &(Work){.job = {.kind = JOB_COUNTERS_OPEN, .arm_for = arm_for}, .data = data},
                         NULL, error);
}

/* The counters see what ran, so they can catch what the audit misread, or stand in for it. */
static void hold_against_audit(Case *c) {
    const Attempt *attempt = c->audit.throughput;
    double executed = case_executed(c);
    /* A system-wide fence runs more instructions than the cubin shows. Fewer would be lost work. */
    if (attempt->loop.form == FORM_MEMORY &&
        (!case_counts_disagree(c) || executed > audit_cost(&c->audit, attempt).own))
        return;
    if (c->audit.audited && !c->audit.value_dependent) {
        LoopCost cost = audit_cost(&c->audit, attempt);
        if (case_counts_disagree(c))
            case_set_status(c, STATUS_FAILED,
                            "the counters saw %.4g instructions a call, and the SASS holds %.4g", executed,
                            cost.own + cost.overhead);
    } else if (executed - attempt->loop.glue < 0.75) {
        case_set_status(c, STATUS_FOLDED,
                        "the counters saw only %.2g instructions a call beside the loop's own",
                        MAX(executed - attempt->loop.glue, 0));
    }
}

static bool count_batch(Run *run, Case *const *cases, guint count, GError **error) {
    for (guint i = 0; i < count; i++) {
        g_autoptr(GBytes) timing = g_bytes_new_static(cases[i]->throughput, sizeof(Timing));
        Work work = loop_work(run, cases[i], JOB_COUNT_LATER, cases[i]->audit.throughput);
        work.data = timing;
        if (!counters_call(run, &work, NULL, error))
            return false;
    }
    g_autoptr(GBytes) payload = NULL;
    if (!counters_call(run, &(Work){.job.kind = JOB_COUNT}, &payload, error))
        return false;
    for (gsize i = 0; payload && i < count; i++) {
        const Count *counts = g_bytes_get_data(payload, NULL);
        gsize each = g_bytes_get_size(payload) / sizeof(Count) / count;
        cases[i]->counts =
            g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Count)), counts + i * each, (guint)each);
        hold_against_audit(cases[i]);
    }
    return true;
}

bool stage_count(Run *run, GError **error) {
    g_autoptr(GPtrArray) timed = g_ptr_array_new();
    EACH (Case, c, run->plan->cases)
        if (c->throughput && case_is_live(c))
            g_ptr_array_add(timed, c);
    progress_expect((timed->len + COUNT_BATCH - 1) / COUNT_BATCH);
    for (guint at = 0; at < timed->len && !run->no_counters; at += COUNT_BATCH) {
        if (!stage_open_counters(run, 0, error) ||
            !count_batch(run, (Case *const *)timed->pdata + at, MIN(COUNT_BATCH, timed->len - at), error))
            return false;
        progress_step();
    }
    return true;
}
