#include "gpu/loops.h"

#include "base/stats.h"
#include "gpu/sensors.h"
#include "gpu/timing.h"
#include "gpu/verify.h"

/* Keeping the best of several timings must not reward noise. */
static const double CLEARLY_FASTER = 0.994;

static void check_memory(Gpu *gpu, const Work *work) {
    Verdict verdict = {0};
    Oracle oracle = oracle_new(gpu, work, &verdict);
    if (oracle.reference)
        verify_final_memory(&oracle, "wm_long");
    if (verdict.mismatch.found && !gpu->error)
        g_set_error(&gpu->error, WM_ERROR, ERROR_FAILED, "its timed loop leaves %s in memory, and not %s",
                    verdict.mismatch.got, verdict.mismatch.expected);
}

static Launch checked_launch(Gpu *gpu, const Work *work, guint threads) {
    const Job *job = &work->job;
    if (job->check_loop && job->loop.form == FORM_MEMORY)
        check_memory(gpu, work);
    Launch launch = launch_timed(gpu, work, threads);
    if (job->check_loop && job->loop.form != FORM_MEMORY)
        verify_loop(gpu, work, &launch);
    return launch;
}

static void find_clock(Gpu *gpu, const Launch *launch, double *clock_hz) {
    if (*clock_hz == 0 && !gpu->error)
        *clock_hz = timing_clock(gpu, launch);
}

static guint fastest(const Sketch *sketches, guint count) {
    guint best = 0;
    for (guint i = 1; i < count; i++)
        if (sketches[i].cycles_per_call < CLEARLY_FASTER * sketches[best].cycles_per_call)
            best = i;
    return best;
}

/* A winner that needed long launches may have owed its place to a fast start, so it is ranked again by them. */
static Timing time_function(Gpu *gpu, const Work *const *rivals, guint count, double *clock_hz, guint *winner) {
    Sketch sketches[MOST_RIVALS];
    Timing timings[MOST_RIVALS] = {0};
    for (guint i = 0; i < count; i++) {
        Launch launch = launch_timed(gpu, rivals[i], 0);
        find_clock(gpu, &launch, clock_hz);
        sketches[i] = timing_sketch(gpu, &launch, rivals[i]->job.quick);
    }
    for (;;) {
        guint best = *winner = fastest(sketches, count);
        Timing *timing = &timings[best];
        if (timing->calls > 0 || gpu->error)
            return *timing;
        Launch launch = checked_launch(gpu, rivals[best], 0);
        *timing = timing_throughput(gpu, &launch, &sketches[best], *clock_hz, rivals[best]->job.quick);
        if (timing->retakes > 0)
            sketches[best].cycles_per_call = cycles_per_call(timing);
    }
}

static Timing time_memory(Gpu *gpu, const Work *work, double *clock_hz) {
    Launch launch = checked_launch(gpu, work, 0);
    find_clock(gpu, &launch, clock_hz);
    Timing timing = timing_contention(gpu, &launch);
    if (work->job.contention.shared)
        return timing;
    /* An SM reads its clock while its last atomics are still queued for L2, so only the events see the end. */
    timing.clock_hz = *clock_hz;
    for (guint i = 0; i < SAMPLES; i++)
        timing.cycles[i] = timing.seconds[i] * *clock_hz;
    return timing;
}

static Timing time_latency(Gpu *gpu, const Work *work, guint threads) {
    Launch launch = checked_launch(gpu, work, threads);
    Timing timing = timing_latency(gpu, &launch, work->job.quick);
    if (work->job.loop.wait == WM_THEN_LOAD) {
        launch.grid.function = gpu_function(gpu, work, 0, "wm_load");
        Timing alone = timing_latency(gpu, &launch, false);
        timing.load_cycles = stats_median(alone.cycles, SAMPLES) * alone.threads / alone.calls;
    }
    return timing;
}

/* The two timings check each other: they cannot imply a faster clock than the card has, and a slower one means
 * that the events counted time which another process took between launches. */
static bool clocks_agree(const Timing *timing, double measured_hz, bool quick) {
    double sensed = timing->sensors.clock_mhz ? 1e6 * timing->sensors.clock_mhz : measured_hz;
    return timing->clock_hz <= (quick ? 1.03 : 1.01) * MAX(measured_hz, sensed) &&
           timing->clock_hz >= 0.95 * MIN(measured_hz, sensed);
}

Timings loops_time(Gpu *gpu, const GPtrArray *loops, double *clock_hz) {
    const Work *const *works = (const Work *const *)loops->pdata;
    guint rivals = 1;
    while (rivals < loops->len && works[rivals]->job.loop.lead == THROUGHPUT)
        rivals++;
    Timings timings = {0};
    Timing *throughput = &timings.throughput;
    *throughput = works[0]->job.loop.form == FORM_MEMORY
                      ? time_memory(gpu, works[0], clock_hz)
                      : time_function(gpu, works, rivals, clock_hz, &timings.winner);
    timings.clock_hz = *clock_hz;
    throughput->sensors = sensors_read();
    throughput->disturbed |= !clocks_agree(throughput, *clock_hz, works[0]->job.quick);
    for (guint i = rivals; i < loops->len && !gpu->error; i++)
        timings.latency[i - rivals] = time_latency(gpu, works[i], throughput->threads);
    return timings;
}
