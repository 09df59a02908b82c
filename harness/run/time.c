#include "base/progress.h"
#include "base/stats.h"
#include "run/stages.h"

#include <math.h>
#include <string.h>

Work *loop_work(const Run *run, const Case *c, const Attempt *attempt) {
    Work work = case_work(run, c, JOB_LOOP, attempt->binary, c->check);
    work.job.loop = attempt->loop;
    work.job.threads = c->throughput ? c->throughput->threads : 0;
    /* A variant that is known to be wrong may be so in a different way in each kernel. */
    work.job.check_loop = c->status != STATUS_KNOWN_WRONG;
    return g_memdup2(&work, sizeof work);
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
    Audit *audit = &c->audit;
    g_autoptr(GPtrArray) loops = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < audit->rival_count; i++)
        g_ptr_array_add(loops, loop_work(run, c, audit->rivals[i]));
    for (guint i = 0; i < audit->latencies; i++)
        g_ptr_array_add(loops, loop_work(run, c, audit->latency[i]));
    EACH (Work, loop, loops)
        loop->image[1] = NULL;
    Work work = {.job.kind = JOB_TIME, .image[1] = c->check->image, .loops = loops};
    COPY_TEXT(work.job.image_key[1], c->check->key);
    g_autoptr(GBytes) payload = case_call(run, c, &work, error);
    if (!payload)
        return;
    const Timings *timings = g_bytes_get_data(payload, NULL);
    audit->throughput = audit->rivals[timings->winner];
    c->throughput = g_memdup2(&timings->throughput, sizeof(Timing));
    for (guint i = 0; i < audit->latencies; i++)
        if (!c->latency || is_longer(c, audit->latency[i], &timings->latency[i])) {
            g_free(c->latency);
            c->latency = g_memdup2(&timings->latency[i], sizeof(Timing));
            c->slowest_path = audit->latency[i];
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
