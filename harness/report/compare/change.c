#include "report/compare/change.h"

#include "base/stats.h"

#include <math.h>

/* All are by the SMs' own clock, so that a card that runs cooler or hotter has not changed. */
static const Quantity *const JUDGED[] = {&PER_CLOCK, &LATENCY, &BEYOND_LOAD};

/* A figure must move by this many times the two runs' spreads together. */
enum { SPREADS = 2 };

/* The median of fewer may be that of one benchmark, whose cases move together. */
enum { FEWEST_FOR_A_MEDIAN = 20 };

static double spread_of(const Quantity *quantity, const cJSON *result) {
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(double));
    const cJSON *sample = NULL;
    cJSON_ArrayForEach (sample, json_get(json_get(result, quantity->loop), quantity->samples))
        if (cJSON_IsNumber(sample))
            g_array_append_val(samples, sample->valuedouble);
    double spread = stats_spread((const double *)samples->data, samples->len);
    return isfinite(spread) ? spread : 0;
}

/* A difference from a load can be near zero or below it, so it is judged with the load. */
static double judged_value(const Quantity *quantity, const cJSON *result) {
    double load = quantity == &BEYOND_LOAD ? json_number(json_get(result, "latency"), "load_cycles") : 0;
    return json_number(result, quantity->key) + (isnan(load) ? 0 : load);
}

/* How many times as fast the new figure is. */
static double speedup(const Quantity *quantity, const Pair *pair) {
    double ratio = judged_value(quantity, pair->after) / judged_value(quantity, pair->before);
    return !(ratio > 0) ? NAN : quantity->lower_is_better ? 1 / ratio : ratio;
}

static const char *doubt_in(const Quantity *quantity, const cJSON *result) {
    return result_shared_gpu(result)               ? "another process used the GPU"
           : result_is_disturbed(result, quantity) ? "its timing was disturbed"
                                                   : NULL;
}

static Change judge_figure(const Quantity *quantity, const Pair *pair, const Thresholds *thresholds) {
    double gain = speedup(quantity, pair), moved = fmax(gain, 1 / gain);
    double allowed = thresholds->factor[MAX(result_steadiness(pair->before), result_steadiness(pair->after))],
           scatter = 1 + SPREADS * (spread_of(quantity, pair->before) + spread_of(quantity, pair->after));
    if (moved <= fmax(allowed, scatter))
        return (Change){SAME, quantity, .within_noise = moved > thresholds->factor[STEADY]};
    /* Trouble only ever slows a figure, so it is the slower of the two that may be at fault. */
    const char *doubt = doubt_in(quantity, gain < 1 ? pair->after : pair->before);
    return (Change){gain < 1 ? (doubt ? IN_DOUBT : SLOWER) : doubt ? NOT_COMPARED : FASTER, quantity, doubt};
}

static Change judge_figures(const Pair *pair, const Thresholds *thresholds) {
    Change gravest = {SAME};
    bool one_sided = false;
    for (gsize i = 0; i < G_N_ELEMENTS(JUDGED); i++) {
        one_sided |= result_has(pair->before, JUDGED[i]) != result_has(pair->after, JUDGED[i]);
        if (!isfinite(speedup(JUDGED[i], pair)))
            continue;
        Change change = judge_figure(JUDGED[i], pair, thresholds);
        if (!gravest.quantity || change.kind < gravest.kind ||
            (change.kind == gravest.kind && change.within_noise > gravest.within_noise))
            gravest = change;
    }
    if (gravest.quantity && threads_differ(pair->before, pair->after))
        return (Change){NOT_COMPARED, gravest.quantity, "the threads differ"};
    if (one_sided && gravest.kind == SAME && result_is_from(pair->after, "measured"))
        return (Change){NOT_COMPARED, NULL, "only one run has its figure"};
    return gravest;
}

double contended_speedup(const GPtrArray *pairs) {
    g_autoptr(GArray) gains = g_array_new(FALSE, FALSE, sizeof(double));
    EACH (const Pair, pair, pairs) {
        /* L2 has a clock of its own, so a change of the SMs' clock shows in one of the two and not the other.
         */
        double gain = fmax(speedup(&PER_CLOCK, pair), speedup(&PER_SECOND, pair));
        if (isfinite(gain) && result_steadiness(pair->after) == CONTENDED &&
            !doubt_in(&PER_CLOCK, pair->after) && !threads_differ(pair->before, pair->after))
            g_array_append_val(gains, gain);
    }
    return gains->len < FEWEST_FOR_A_MEDIAN ? NAN : stats_median((const double *)gains->data, gains->len);
}

Change change_of(const Pair *pair, const Thresholds *thresholds) {
    if (!pair->after)
        return (Change){LOST};
    if (!pair->before)
        return (Change){result_is_fault(pair->after) ? NEWLY_WRONG : ADDED};
    const char *status = json_text(pair->after, "status"), *was = json_text(pair->before, "sass_digest"),
               *is = json_text(pair->after, "sass_digest");
    Change change = judge_figures(pair, thresholds);
    if ((result_is_fault(pair->after) && !result_is_fault(pair->before)) ||
        (result_is_ok(pair->before) && g_str_equal(status, "differs")))
        change = (Change){NEWLY_WRONG};
    else if (!g_str_equal(status, json_text(pair->before, "status")) && change.kind > STATUS_CHANGED)
        change = (Change){STATUS_CHANGED};
    change.sass_changed = *was && *is && !g_str_equal(was, is);
    return change;
}
