#include "kinds/atomic/forms.h"

#include <math.h>

/* A brief launch must reach the steady state, and what a full one adds must dwarf the events' jitter. A tenth
 * of that tells how long a trip is. */
static const double BRIEF_SECONDS = 20e-6, ADDED_SECONDS = 100e-6, LEGIBLE_SECONDS = 10e-6;

/* A launch this long dwarfs its own start, so there is nothing to gain by repeating its operations. */
static const double AMPLE_SECONDS = 250e-6;

/* The first operation of a launch and its last overlap with nothing: in global memory, and in shared. */
static const double DRAINING_SECONDS[] = {2e-6, 0.1e-6};

/* Beyond their overheads, the two forms may differ by this factor. */
static const double AGREEING = 1.25;

enum { SECOND_PLACEMENTS = 3, MOST_STEPS = 1 << 20 };

/* What a plan makes more of. */
typedef enum { MORE_TRIPS, MORE_ROUNDS } Lengthening;

static PairPlan plan_of(Lengthening more, guint brief, guint added, Timer timer) {
    return more == MORE_TRIPS ? (PairPlan){{1, brief}, {1, brief + added}, timer}
                              : (PairPlan){{brief, 1}, {brief + added, 1}, timer};
}

static PairPlan long_enough(const Contender *contender, Lengthening more, Timer timer) {
    const guint period = contender->roams && more == MORE_TRIPS ? WM_PAGES : 1;
    double seconds = pair_seconds(contender, plan_of(more, 1, period, timer));
    guint steps = period;
    while (seconds < LEGIBLE_SECONDS && steps < MOST_STEPS && !contender->gpu->error)
        seconds = pair_seconds(contender, plan_of(more, 1, steps *= 4, timer));
    const double each = MAX(seconds, LEGIBLE_SECONDS) / steps;
    const guint brief = (guint)ceil(BRIEF_SECONDS / each),
                added = period * (guint)ceil(ADDED_SECONDS / each / period);
    PairPlan plan = plan_of(more, brief, added, timer);
    plan.expected_seconds = (2 * brief + added) * each;
    return plan;
}

/* An SM reads its clock while its last atomics are still queued for L2, so only the events see their end. */
static PairPlan repeated_plan(const Contender *contender) {
    return long_enough(contender, MORE_TRIPS, contender->contention->shared ? BY_BOTH : BY_EVENTS);
}

/* Only a new launch can make global cells fresh, but a block can do that to its own. */
static PairPlan fresh_plan(const Contender *contender, const Workload *workload) {
    if (contender->contention->shared)
        return long_enough(contender, MORE_ROUNDS, BY_EVENTS);
    PairPlan plan = WHOLE_LAUNCH;
    plan.expected_seconds = workload->launch_seconds;
    return plan;
}

/* For each of a fresh plan's rounds. */
static double overhead_seconds(const Contender *contender, PairPlan plan) {
    const guint rounds = pair_trips(&plan);
    PairTime times[SECOND_PLACEMENTS];
    double seconds[SECOND_PLACEMENTS];
    plan.brief.trips = plan.full.trips = 0;
    plan.expected_seconds = 0;
    pairs_time(contender, &plan, 0, SECOND_PLACEMENTS, times);
    for (guint i = 0; i < SECOND_PLACEMENTS; i++)
        seconds[i] = MAX(times[i].seconds, 0) / rounds;
    return stats_median(seconds, SECOND_PLACEMENTS);
}

/* The counters of a fresh form compare its rounds with the same rounds empty. */
static FormTiming sample(const Contender *contender, AtomicForm form, const PairPlan *plan) {
    FormTiming timed = {form, placements_sample(contender, plan), form == FORM_FRESH ? pair_trips(plan) : 1,
                        .second_share = NAN};
    timed.placed.timing.launches.short_trips = form == FORM_FRESH ? 0 : plan->brief.trips;
    timed.placed.timing.launches.long_trips = plan->full.trips;
    return timed;
}

static FormTiming sample_fresh(const Contender *contender, const PairPlan *plan) {
    FormTiming timed = sample(contender, FORM_FRESH, plan);
    timed.overhead_share = overhead_seconds(contender, *plan) * pair_trips(plan) /
                           stats_median(timed.placed.timing.seconds, SAMPLES);
    return timed;
}

/* The two forms meet at the same placements. */
static FormTiming sample_both(const Contender *contender, const PairPlan *repeated, const PairPlan *fresh) {
    FormTiming timed = sample(contender, FORM_REPEATED, repeated);
    const double allowance =
        overhead_seconds(contender, *fresh) + DRAINING_SECONDS[contender->contention->shared];
    PairTime times[SECOND_PLACEMENTS];
    double shares[SECOND_PLACEMENTS];
    guint objections = 0;
    pairs_time(contender, fresh, 0, SECOND_PLACEMENTS, times);
    for (guint i = 0; i < SECOND_PLACEMENTS; i++) {
        const double once = times[i].seconds / pair_trips(fresh),
                     again = timed.placed.first_seconds[i] / pair_trips(repeated);
        shares[i] = once > 0 ? again / once : NAN;
        objections += once > AGREEING * again + allowance || again > AGREEING * once + allowance;
    }
    timed.second_share = stats_median(shares, SECOND_PLACEMENTS);
    if (objections < SECOND_PLACEMENTS)
        return timed;
    FormTiming plain = sample_fresh(contender, fresh);
    plain.second_share = cycles_per_call(&plain.placed.timing) / cycles_per_call(&timed.placed.timing);
    plain.overruled = true;
    return plain;
}

static bool minds_its_cells(const Contender *contender) {
    return !contender->fixed_work && contender->contention->order != ORDER_SETTLED;
}

/* Repeating its operations would change what they meet, and their cost may depend on that. */
static bool must_be_fresh(const Contender *contender, const Workload *workload) {
    return minds_its_cells(contender) && workload->cells != CELLS_CHANGE;
}

static bool stalls_in(const Serial *serial, const Contender *contender, const PairPlan *plan) {
    if (!minds_its_cells(contender))
        return false;
    pair_seconds(contender, (PairPlan){.full = plan->full});
    return workload_has_stalled(serial, contender);
}

FormTiming form_time_throughput(const Serial *serial, const Contender *contender, const Workload *workload) {
    const PairPlan fresh = fresh_plan(contender, workload);
    /* A whole launch would time the collect step too. */
    const bool is_ample = workload->launch_seconds >= AMPLE_SECONDS && !contender->contention->shared &&
                          !serial->needs->stated.collects;
    if (is_ample || must_be_fresh(contender, workload))
        return sample_fresh(contender, &fresh);
    const PairPlan repeated = repeated_plan(contender);
    return stalls_in(serial, contender, &repeated) ? sample_fresh(contender, &fresh)
                                                   : sample_both(contender, &repeated, &fresh);
}

static PairPlan waiting_plan(const Contender *contender, AtomicForm form) {
    return form == FORM_FRESH ? plan_of(MORE_TRIPS, 0, 1, BY_CYCLES)
                              : long_enough(contender, MORE_TRIPS, BY_CYCLES);
}

FormTiming form_time_latency_as(const Contender *contender, AtomicForm form) {
    const PairPlan plan = waiting_plan(contender, form);
    return sample(contender, form, &plan);
}

FormTiming form_time_latency(const Serial *serial, const Contender *contender, const Workload *workload) {
    if (must_be_fresh(contender, workload))
        return form_time_latency_as(contender, FORM_FRESH);
    const PairPlan repeated = waiting_plan(contender, FORM_REPEATED);
    return stalls_in(serial, contender, &repeated) ? form_time_latency_as(contender, FORM_FRESH)
                                                   : sample(contender, FORM_REPEATED, &repeated);
}
