#include "gpu/timing.h"

#include "base/stats.h"

#include <math.h>
#include <string.h>

/* In SM cycles. The short launch must reach the steady state, and the difference must dwarf the fraction of a
 * microsecond by which events jitter. Latency is read from the cycle counter alone. */
typedef struct {
    double brief, span;
    double calm, calm_events; /* a wider spread is a disturbance */
} Lengths;

static const Lengths FIRST_TRY = {2e4, 2e5, 0.002, 0.003}, QUICK_TRY = {1.5e4, 6e4, 0.005, 0.01},
                     SETTLED = {3e5, 1e6, 0.003, 0.003}, QUICK_SETTLED = {2.5e5, 2e5, 0.005, 0.01},
                     LATENCY = {6e3, 3.5e4, 0.003, INFINITY}, QUICK_LATENCY = {3e3, 1.5e4, 0.003, INFINITY},
                     MEMORY_LATENCY = {2e4, 1e5, 0.003, INFINITY},
                     /* Queued atomics make the cycles scatter. */
    MEMORY = {1.5e5, 8e5, INFINITY, 0.01};

/* A launch of the first length dwarfs its own start; one of the second tells rivals a tenth of 1% apart, and
 * lies midway between the lengths of a first try. */
static const double EARLY_CYCLES = 2500, LATER_CYCLES = 8e4, CLOCK_CYCLES = 8e6;

/* Left alone, a loop settles at no more than this many times the cycles of its first trips. */
static const double MOST_DRIFT = 1.1;

/* If the slowest SM takes more than this many times the mean, those that finish first may be doing so at the
 * others' cost. In the slow path of sinf it takes a third longer. */
static const double UNEVEN = 1.0075;

enum { TAKES = 3, CLOCK_TRIES = 40, SM_IDS = 1024 };

typedef struct {
    double cycles, slowest_cycles, seconds;
    guint sms;
} Run;

/* Cycle counters differ between SMs, so each SM is timed alone, from its first warp's start to its last's end.
 * For a pure function each is then a sample of the same work, and their mean is five times as steady as the
 * slowest. A memory operation's SMs queue for one another, and are done when the slowest is. */
static Run read_stamps(const Launch *launch, const WmStamp *stamps) {
    WmStamp whole[SM_IDS] = {0};
    gsize warps = launch_warps(launch) / launch->grid.blocks, ids = 0;
    for (guint b = 0; b < launch->grid.blocks; b++, stamps += warps) {
        gsize id = stamps->sm % SM_IDS;
        WmStamp span = whole[id].end ? whole[id] : *stamps;
        for (gsize w = 0; w < warps; w++) {
            span.start = MIN(span.start, stamps[w].start);
            span.end = MAX(span.end, stamps[w].end);
        }
        whole[id] = span;
        ids = MAX(ids, id + 1);
    }
    Run run = {0};
    for (const WmStamp *sm = whole; sm < whole + ids; sm++) {
        run.sms += sm->end != 0;
        run.cycles += (double)(sm->end - sm->start);
        run.slowest_cycles = MAX(run.slowest_cycles, (double)(sm->end - sm->start));
    }
    run.cycles = launch->is_memory ? run.slowest_cycles : run.cycles / MAX(run.sms, 1);
    return run;
}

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
    const WmStamp *stamps = gpu_stamps(gpu, count * launch_warps(launch));
    for (guint i = 0; i < count; i++) {
        runs[i] = stamps ? read_stamps(launch, stamps + i * launch_warps(launch)) : (Run){0};
        runs[i].seconds = gpu_seconds(gpu, i, i + 1);
    }
    gpu_still_busy(gpu);
}

static Point run_once(Gpu *gpu, const Launch *launch, guint lead_in, guint trips) {
    Run run;
    run_all(gpu, launch, lead_in, &trips, 1, &run);
    return (Point){trips, MAX(run.cycles, 1)};
}

static Point first_point(Gpu *gpu, const Launch *launch, double enough) {
    Point point = run_once(gpu, launch, !launch->is_memory, 1);
    while (point.cycles < enough && point.trips < 1 << 20 && !gpu->error)
        point = run_once(gpu, launch, 0, 4 * point.trips);
    return point;
}

static guint trips_for(double cycles, Point known) {
    return (guint)CLAMP(ceil(cycles * known.trips / known.cycles), 1, 1 << 24);
}

/* One launch that something interrupted, such as a display, would cost the best rival its place. */
Sketch timing_sketch(Gpu *gpu, const Launch *launch, bool quick) {
    Point early = first_point(gpu, launch, EARLY_CYCLES),
          later = {MAX(trips_for(quick ? LATER_CYCLES / 2 : LATER_CYCLES, early), early.trips + 1), INFINITY};
    for (guint i = 0; i < TAKES && later.cycles / later.trips > MOST_DRIFT * early.cycles / early.trips; i++)
        later.cycles = fmin(later.cycles, run_once(gpu, launch, 0, later.trips).cycles);
    double calls = launch->calls_per_trip * (later.trips - early.trips);
    return (Sketch){early, later,
                    later.cycles > early.cycles ? (later.cycles - early.cycles) / calls : INFINITY};
}

typedef struct {
    Timing timing;
    double short_cycles;
    bool uneven;    /* so its cycles are the slowest SM's */
    double scatter; /* of the samples, against what is calm; infinite if they make no sense */
} Take;

static Take take(Gpu *gpu, const Launch *launch, Lengths lengths, Point known) {
    guint brief = trips_for(lengths.brief, known),
          more = launch->period * trips_for(lengths.span / launch->period, known), trips[2 * SAMPLES];
    Run runs[2 * SAMPLES];
    for (guint i = 0; i < 2 * SAMPLES; i++)
        trips[i] = brief + i % 2 * more;
    run_all(gpu, launch, brief, trips, 2 * SAMPLES, runs);

    Timing timing = {.calls = launch->calls_per_trip * more,
                     .threads = launch->grid.blocks * launch->grid.threads,
                     .sms = runs[2 * SAMPLES - 1].sms,
                     .short_trips = brief,
                     .long_trips = brief + more};
    double shorts[SAMPLES], slowest[SAMPLES], clocks[SAMPLES];
    bool sound = true, by_events = isfinite(lengths.calm_events);
    for (gsize i = 0; i < SAMPLES; i++) {
        const Run *pair = &runs[2 * i];
        shorts[i] = pair[0].cycles;
        timing.cycles[i] = pair[1].cycles - pair[0].cycles;
        timing.seconds[i] = pair[1].seconds - pair[0].seconds;
        slowest[i] = pair[1].slowest_cycles - pair[0].slowest_cycles;
        clocks[i] = slowest[i] / timing.seconds[i];
        sound = sound && (launch->is_memory ||
                          (pair[0].sms == launch->grid.blocks && pair[1].sms == launch->grid.blocks));
    }
    timing.clock_hz = stats_median(clocks, SAMPLES);
    bool uneven = by_events && stats_median(slowest, SAMPLES) > UNEVEN * stats_median(timing.cycles, SAMPLES);
    if (uneven)
        memcpy(timing.cycles, slowest, sizeof slowest);
    sound = sound && stats_median(timing.cycles, SAMPLES) > 0 &&
            (!by_events || stats_median(timing.seconds, SAMPLES) > 0);
    double scatter = MAX(stats_spread(timing.cycles, SAMPLES) / lengths.calm,
                         by_events ? stats_spread(timing.seconds, SAMPLES) / lengths.calm_events : 0);
    return (Take){timing, stats_median(shorts, SAMPLES), uneven, sound ? scatter : INFINITY};
}

/* A retake is longer, which also helps where the scatter is the hardware's own. */
static Timing calmest(Gpu *gpu, const Launch *launch, Lengths lengths, Point known) {
    Take best = {.scatter = INFINITY};
    guint takes = 0;
    while (takes < TAKES && best.scatter > 1 && !gpu->error) {
        Lengths longer = lengths;
        longer.span *= ++takes;
        Take next = take(gpu, launch, longer, known);
        if (next.scatter < best.scatter)
            best = next;
    }
    if (isinf(best.scatter) && !gpu->error)
        g_set_error(&gpu->error, WM_ERROR, ERROR_FAILED,
                    "no sound timing in %d takes: blocks shared an SM, or more trips took no longer", TAKES);
    best.timing.retakes = takes - 1;
    best.timing.disturbed = best.scatter > 1;
    return best.timing;
}

/* How far a launch lies from the line through a take's two lengths, as a share of the span between them. */
static double bend(const Take *line, Point point) {
    const Timing *timing = &line->timing;
    return fabs((point.cycles - line->short_cycles) / stats_median(timing->cycles, SAMPLES) -
                ((double)point.trips - timing->short_trips) / (timing->long_trips - timing->short_trips));
}

/* Short launches can be calm and yet wrong. A loop with branches runs up to 7% faster until its warps have
 * drifted apart, and then the sketch lies off their line. Or the events disagree with the cycles. */
Timing timing_throughput(Gpu *gpu, const Launch *launch, const Sketch *sketch, double clock_hz, bool quick) {
    Lengths lengths = quick ? QUICK_TRY : FIRST_TRY;
    Take first = take(gpu, launch, lengths, sketch->later);
    double mean_hz = stats_median(first.timing.cycles, SAMPLES) / stats_median(first.timing.seconds, SAMPLES),
           apart = fmax(fabs(mean_hz - clock_hz), fabs(first.timing.clock_hz - clock_hz)) / clock_hz,
           bent = fmax(bend(&first, sketch->early), bend(&first, sketch->later));
    if (first.scatter <= 1 && !first.uneven && bent <= lengths.calm && apart <= 2.5 * lengths.calm_events)
        return first.timing;
    Timing settled = calmest(gpu, launch, quick ? QUICK_SETTLED : SETTLED, sketch->later);
    settled.retakes++;
    return settled;
}

Timing timing_contention(Gpu *gpu, const Launch *launch) {
    return calmest(gpu, launch, MEMORY, first_point(gpu, launch, MEMORY.brief / 2));
}

Timing timing_latency(Gpu *gpu, const Launch *launch, bool quick) {
    Lengths lengths = launch->is_memory ? MEMORY_LATENCY : quick ? QUICK_LATENCY : LATENCY;
    return calmest(gpu, launch, lengths, first_point(gpu, launch, MAX(lengths.brief / 2, EARLY_CYCLES)));
}

double timing_clock(Gpu *gpu, const Launch *launch) {
    Point known = first_point(gpu, launch, LATER_CYCLES);
    guint trips[] = {known.trips, known.trips + trips_for(CLOCK_CYCLES, known)};
    double clock = 0, before = -1;
    for (guint i = 0; i < CLOCK_TRIES && !(fabs(clock - before) < 1e-3 * clock) && !gpu->error; i++) {
        Run runs[2];
        run_all(gpu, launch, known.trips, trips, 2, runs);
        before = clock;
        clock = (runs[1].slowest_cycles - runs[0].slowest_cycles) / (runs[1].seconds - runs[0].seconds);
    }
    return gpu->error ? 0 : clock;
}
