#include "gpu/timing.h"

#include "base/stats.h"

#include <math.h>

/* In SM cycles. The short launch must reach the steady state, and the difference must dwarf the microsecond
 * by which events jitter. Latency is read from the cycle counter alone. */
typedef struct {
    double brief, span;
    double calm, calm_events; /* a wider spread is a disturbance */
} Lengths;

static const Lengths THROUGHPUT_LENGTHS = {1e5, 1e6, 0.003, 0.003}, QUICK_LENGTHS = {2.5e4, 1.5e5, 0.005, 0.02},
                     LATENCY_LENGTHS = {2e4, 1e5, 0.003, INFINITY},
                     QUICK_LATENCY_LENGTHS = {5e3, 2e4, 0.003, INFINITY},
                     /* Queued atomics make the cycles scatter. */
    MEMORY_LENGTHS = {1.5e5, 8e5, INFINITY, 0.01};
static const double CLOCK_CYCLES = 8e6;

enum { TAKES = 3, CLOCK_TRIES = 40, SM_IDS = 1024 };

typedef struct {
    double cycles;
    guint sms;
} Span;

/* Cycle counters differ between SMs, so each SM is timed alone, from its first warp's start to its last's end.
 * As for the events, the launch is done when the slowest SM is. */
static Span span_of(const WmStamp *stamps, gsize warps) {
    WmStamp whole[SM_IDS] = {0};
    Span span = {0};
    for (const WmStamp *warp = stamps; warp < stamps + warps; warp++) {
        WmStamp *sm = &whole[warp->sm % SM_IDS];
        span.sms += sm->end == 0;
        sm->start = sm->end == 0 ? warp->start : MIN(sm->start, warp->start);
        sm->end = MAX(sm->end, warp->end);
        span.cycles = MAX(span.cycles, (double)(sm->end - sm->start));
    }
    return span;
}

typedef struct {
    double cycles, seconds;
    guint sms;
} Run;

/* All are queued before any is waited for, behind one that is not measured, so the GPU never waits for us. */
static void run_all(Gpu *gpu, const Launch *launch, guint lead_in, const guint *trips, guint count, Run *runs) {
    if (lead_in)
        launch_queue(gpu, launch, lead_in, 0);
    gpu_mark(gpu, 0);
    for (guint i = 0; i < count; i++) {
        launch_queue(gpu, launch, trips[i], i);
        gpu_mark(gpu, i + 1);
    }
    gpu_wait(gpu);
    g_autofree WmStamp *stamps = g_new(WmStamp, count * launch_warps(launch));
    gpu_download(gpu, stamps, BUFFER_STAMPS, count * launch_warps(launch) * sizeof *stamps);
    for (guint i = 0; i < count; i++) {
        Span span = span_of(stamps + i * launch_warps(launch), launch_warps(launch));
        runs[i] = (Run){span.cycles, gpu_seconds(gpu, i, i + 1), span.sms};
    }
    gpu_still_busy(gpu);
}

static double cycles_per_trip(Gpu *gpu, const Launch *launch, double enough) {
    Run run = {0};
    guint trips = 1;
    for (;; trips *= 4) {
        run_all(gpu, launch, trips == 1 && !launch->is_memory, &trips, 1, &run);
        if (run.cycles >= enough || trips >= 1 << 20 || gpu->error)
            return MAX(run.cycles, 1) / trips;
    }
}

static guint trips_for(double cycles, double per_trip) {
    return (guint)CLAMP(ceil(cycles / per_trip), 1, 1 << 24);
}

/* Returns how far the samples scatter, against what is calm, or infinity if they make no sense. */
static double take(Gpu *gpu, const Launch *launch, Lengths lengths, Timing *timing) {
    guint trips[2 * SAMPLES];
    Run runs[2 * SAMPLES];
    for (guint i = 0; i < 2 * SAMPLES; i++)
        trips[i] = i % 2 ? timing->long_trips : timing->short_trips;
    run_all(gpu, launch, timing->short_trips, trips, 2 * SAMPLES, runs);
    bool sound = true;
    for (gsize i = 0; i < SAMPLES; i++) {
        const Run *pair = &runs[2 * i];
        timing->cycles[i] = pair[1].cycles - pair[0].cycles;
        timing->seconds[i] = pair[1].seconds - pair[0].seconds;
        timing->sms = pair[1].sms;
        sound = sound && (launch->is_memory ||
                          (pair[0].sms == launch->grid.blocks && pair[1].sms == launch->grid.blocks));
    }
    bool by_events = isfinite(lengths.calm_events);
    if (!sound || !(stats_median(timing->cycles, SAMPLES) > 0) ||
        (by_events && !(stats_median(timing->seconds, SAMPLES) > 0)))
        return INFINITY;
    return MAX(stats_spread(timing->cycles, SAMPLES) / lengths.calm,
               by_events ? stats_spread(timing->seconds, SAMPLES) / lengths.calm_events : 0);
}

void timing_take(Gpu *gpu, const Launch *launch, bool latency, bool quick, Timing *timing) {
    quick = quick && !launch->is_memory;
    Lengths lengths = latency             ? (quick ? QUICK_LATENCY_LENGTHS : LATENCY_LENGTHS)
                      : launch->is_memory ? MEMORY_LENGTHS
                      : quick             ? QUICK_LENGTHS
                                          : THROUGHPUT_LENGTHS;
    double per_trip = cycles_per_trip(gpu, launch, lengths.brief / 2), best = INFINITY;
    Timing attempt = {.threads = launch->grid.blocks * launch->grid.threads,
                      .short_trips = trips_for(lengths.brief, per_trip)};
    for (guint takes = 0; takes < TAKES && best > 1 && !gpu->error; takes++) {
        /* A retake is longer, which also helps where the scatter is the hardware's own. */
        attempt.long_trips = attempt.short_trips +
                             launch->period * trips_for(lengths.span * (takes + 1), launch->period * per_trip);
        attempt.calls = launch->calls_per_trip * (attempt.long_trips - attempt.short_trips);
        double spread = take(gpu, launch, lengths, &attempt);
        if (spread < best) {
            best = spread;
            *timing = attempt;
        }
        timing->retakes = takes;
    }
    timing->disturbed = best > 1;
    if (isinf(best) && !gpu->error)
        g_set_error(&gpu->error, WM_ERROR, ERROR_FAILED,
                    "no sound timing in %d takes: blocks shared an SM, or more trips took no longer", TAKES);
}

double timing_clock(Gpu *gpu, const Launch *launch) {
    double per_trip = cycles_per_trip(gpu, launch, THROUGHPUT_LENGTHS.brief), clock = 0, before = -1;
    guint brief = trips_for(THROUGHPUT_LENGTHS.brief, per_trip),
          trips[] = {brief, brief + trips_for(CLOCK_CYCLES, per_trip)};
    for (guint i = 0; i < CLOCK_TRIES && !(fabs(clock - before) < 1e-3 * clock) && !gpu->error; i++) {
        Run runs[2];
        run_all(gpu, launch, brief, trips, 2, runs);
        before = clock;
        clock = (runs[1].cycles - runs[0].cycles) / (runs[1].seconds - runs[0].seconds);
    }
    return clock;
}
