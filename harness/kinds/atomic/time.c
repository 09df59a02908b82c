/* In the worker: times a memory operation's loops, and checks each. */
#include "kinds/atomic/time.h"

#include "device/timing.h"
#include "kinds/atomic/check.h"
#include "kinds/atomic/launch.h"

#include <math.h>

/* Queued atomics make the cycles of a throughput scatter, and a latency is read from the cycles alone. */
static const LaunchLengths CONTENDED_LENGTHS = {1.5e5, 8e5, INFINITY, 0.01},
                           WAITING_LENGTHS = {2e4, 1e5, 0.003, INFINITY};

/* With 0 threads, they are chosen. */
static TimedKernel loop_kernel(Gpu *gpu, const AtomicTimingJob *job, const AtomicLoopModule *own,
                               guint threads) {
    g_autoptr(GByteArray) rows = contention_rows(gpu, &job->base);
    Contender contender = {
        gpu,  &job->base.operation, &job->contention, gpu_function(gpu, &own->module, WM_LONG_KERNEL),
        rows, own->loop.roams};
    return contender_kernel(&contender,
                            threads ? threads : contender_fit(&contender, most_threads(gpu, &job->contention)),
                            G_MAXUINT);
}

static TimedKernel checked_kernel(Gpu *gpu, const AtomicTimingJob *job, const AtomicLoopModule *own,
                                  guint threads) {
    if (job->check_loops)
        check_timed_loop(gpu, job, own);
    return loop_kernel(gpu, job, own, threads);
}

static Timing time_throughput(Gpu *gpu, const AtomicTimingJob *job) {
    TimedKernel kernel = checked_kernel(gpu, job, &job->throughput, 0);
    timing_find_clock(gpu, &kernel);
    Timing timing = timing_sample(gpu, &kernel, CONTENDED_LENGTHS);
    /* An SM reads its clock while its last atomics are still queued for L2, so only the events see the end. */
    for (guint i = 0; i < SAMPLES && !job->contention.shared; i++)
        timing.cycles[i] = timing.seconds[i] * (timing.clock_hz = gpu->clock_hz);
    timing_add_conditions(gpu, &timing, job->quick);
    return timing;
}

static GBytes *time_atomic(Gpu *gpu, const Job *whole) {
    const AtomicTimingJob *job = PAYLOAD(AtomicTimingJob, whole);
    AtomicTimings timings = {time_throughput(gpu, job)};
    if (*job->latency.module.key && !gpu->error) {
        TimedKernel kernel = checked_kernel(gpu, job, &job->latency, timings.throughput.threads);
        timings.latency = timing_sample(gpu, &kernel, WAITING_LENGTHS);
        if (job->latency.loop.wait == WM_THEN_LOAD) {
            kernel.grid.function = gpu_function(gpu, &job->latency.module, WM_LOAD_KERNEL);
            Timing alone = timing_sample(gpu, &kernel, WAITING_LENGTHS);
            timings.load_cycles = cycles_per_call(&alone) * alone.threads;
        }
    }
    return g_bytes_new(&timings, sizeof timings);
}

static void set_up_loop(Gpu *gpu, const Job *whole, TimedKernel *kernel) {
    const AtomicTimingJob *job = PAYLOAD(AtomicTimingJob, whole);
    *kernel = loop_kernel(gpu, job, &job->throughput, job->threads);
}

const JobType ATOMIC_TIMING_JOB = {"time an atomic", sizeof(AtomicTimingJob), true, time_atomic},
              ATOMIC_LOOP_JOB = {"an atomic's loop", sizeof(AtomicTimingJob), .set_up = set_up_loop};
