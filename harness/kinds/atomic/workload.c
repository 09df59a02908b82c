#include "kinds/atomic/workload.h"

#include "kinds/atomic/pairs.h"

#include <math.h>

/* The longest trip, when the threads are ours to choose and when they were asked for. */
static const double CHOSEN_TRIP_SECONDS = 0.008, ASKED_TRIP_SECONDS = 0.25;

/* Of cell_feed_liveliness: the first ends the search for values, and below the second the cells have stalled.
 */
static const double LIVELY = 0.8, STALLED = 0.5;

static bool threads_are_asked(const Contention *contention) { return contention->threads || contention->sms; }

static double launch_seconds(const Contender *contender) {
    contender_load(contender);
    return MAX(pair_seconds(contender, WHOLE_LAUNCH), 1e-6);
}

/* Grows the threads from a block, while a launch stays brief. A CAS loop costs the square of its threads, so
 * each step is taken only if four times the last would do. */
static guint fitting_threads(Contender contender) {
    const guint most = most_threads(contender.gpu, contender.contention);
    const double limit = threads_are_asked(contender.contention) ? ASKED_TRIP_SECONDS : CHOSEN_TRIP_SECONDS;
    double seconds_each = 0;
    contender.threads = MIN(WM_BLOCK, most);
    for (guint trial = 0; contender.threads < most && !contender.gpu->error; trial++) {
        const guint threads = contender.threads;
        const double seconds = launch_seconds(&contender);
        double growth = sqrt(limit / seconds);
        /* Where the last step cost no more than its share, there is no square to fear, only a margin to keep.
         */
        if (trial > 0 && seconds <= 1.1 * seconds_each * threads && seconds * most / threads <= limit)
            growth = MAX(growth, 2);
        if (threads * growth >= most)
            return most;
        /* The first launch of a kernel also loads it. */
        if (growth < 2 && trial > 0)
            break;
        seconds_each = seconds / threads;
        contender.threads <<= (guint)log2(MAX(growth, 1));
    }
    return contender.threads;
}

static double liveliness(const Serial *serial, const Contender *contender) {
    g_autofree wm_u64 *cells = contender_cells(contender);
    return cell_feed_liveliness(serial, &contender->feed, cells);
}

bool workload_has_stalled(const Serial *serial, const Contender *contender) {
    return liveliness(serial, contender) < STALLED;
}

typedef struct {
    Contender contender;
    Workload workload;
    double liveliness;
} WorkloadTrial;

/* With 0 threads, as many run as fit. */
static WorkloadTrial try_workload(const Serial *serial, Contender contender, const CellFeed *feed,
                                  guint threads) {
    contender.feed = *feed;
    contender.threads = threads ? threads : fitting_threads(contender);
    WorkloadTrial trial = {contender, {CELLS_SETTLE, launch_seconds(&contender)}};
    trial.workload.sms = pairs_sms(&contender);
    if (!feed->idempotent) {
        trial.liveliness = liveliness(serial, &contender);
        trial.workload.cells = trial.liveliness < STALLED ? CELLS_STALL : CELLS_CHANGE;
    }
    return trial;
}

/* Fewer threads give a cell fewer operations. Code whose work is fixed gains nothing by that. */
static bool may_thin_out(const Contender *contender) {
    const Contention *contention = contender->contention;
    return !contender->fixed_work && !threads_are_asked(contention) && !contention->shared &&
           contention->order != ORDER_SETTLED && contender->threads > WM_BLOCK && !contender->gpu->error;
}

/* A sum that one value saturates passes for a maximum, until it meets the small ones. */
Workload workload_choose(const Serial *serial, const GArray *feeds, Contender *contender) {
    WorkloadTrial best = {0}, last = {*contender};
    EACH_IN (const CellFeed, feed, feeds) {
        if (feed->idempotent || best.liveliness >= LIVELY)
            continue;
        last = try_workload(serial, *contender, feed, 0);
        if (!best.contender.threads || last.liveliness > MAX(best.liveliness, STALLED))
            best = last;
    }
    if (!best.contender.threads)
        best = try_workload(serial, *contender, &g_array_index(feeds, CellFeed, 0), 0);
    while (best.workload.cells == CELLS_STALL && may_thin_out(&last.contender)) {
        last = try_workload(serial, *contender, &last.contender.feed,
                            1U << (g_bit_storage(last.contender.threads - 1) - 1));
        if (last.liveliness >= LIVELY)
            best = last;
    }
    *contender = best.contender;
    contender_load(contender);
    return best.workload;
}
