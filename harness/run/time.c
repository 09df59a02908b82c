#include "base/progress.h"
#include "base/stats.h"
#include "run/stages.h"

#include <math.h>
#include <string.h>

/* Keeping the best of several timings must not reward noise. */
static const double CLEARLY_FASTER = 0.994;

Work loop_work(const Run *run, const Case *c, JobKind kind, const Attempt *attempt) {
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
        case_finish(run, c);
        progress_step();
    }
    return true;
}
