#include "base/progress.h"
#include "run/stages.h"

#include <math.h>
#include <string.h>

Work *loop_work(const Run *run, const Case *c, const Attempt *attempt) {
    const Subject *subject = &c->variant->subject;
    Work work = case_work(run, c, JOB_LOOP, attempt->binary,
                          subject->prepared || subject->constrained ? c->check : NULL);
    work.job.loop = attempt->loop;
    work.job.threads = c->throughput ? c->throughput->threads : 0;
    /* A variant that is known to be wrong may be so in a different way in each kernel. */
    work.job.check_loop = c->status != STATUS_KNOWN_WRONG;
    return g_memdup2(&work, sizeof work);
}

/* Of two paths that take the same time, the loop with less of its own in it gives the exact figure. */
static bool is_longer(const Case *c, const Attempt *path, const Timing *timing) {
    double ratio = cycles_per_call(timing) / cycles_per_call(c->latency);
    if (fabs(ratio - 1) > 0.005)
        return ratio > 1;
    return audit_cost(&c->audit, path).overhead < audit_cost(&c->audit, c->slowest_path).overhead;
}

static GPtrArray *loops_of(const Run *run, const Case *c) {
    GPtrArray *loops = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < c->audit.rival_count; i++)
        g_ptr_array_add(loops, loop_work(run, c, c->audit.rivals[i]));
    for (guint i = 0; i < c->audit.latencies; i++)
        g_ptr_array_add(loops, loop_work(run, c, c->audit.latency[i]));
    return loops;
}

/* `following` is the next case to be timed, or NULL. */
static void time_case(Run *run, Case *c, const Case *following, GError **error) {
    g_autoptr(GPtrArray) loops = loops_of(run, c), next_loops = following ? loops_of(run, following) : NULL;
    Work next = {.job.kind = JOB_TIME, .loops = next_loops},
         work = {.job.kind = JOB_TIME, .loops = loops, .next = following ? &next : NULL};
    g_autoptr(GBytes) payload = case_call(run, c, &work, error);
    if (!payload)
        return;
    const Timings *timings = g_bytes_get_data(payload, NULL);
    Audit *audit = &c->audit;
    run->clock_hz = run->clock_hz > 0 ? run->clock_hz : timings->clock_hz;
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
    g_autoptr(GPtrArray) live = g_ptr_array_new();
    EACH (Case, c, run->plan->cases)
        if (case_is_live(c))
            g_ptr_array_add(live, c);
    if (live->len && !read_conditions(run, error))
        return false;
    progress_expect(run->plan->cases->len);
    guint next = 1;
    EACH (Case, c, run->plan->cases) {
        if (case_is_live(c))
            time_case(run, c, next < live->len ? live->pdata[next++] : NULL, error);
        if (*error)
            return false;
        case_finish(run, c);
        progress_step();
    }
    return true;
}
