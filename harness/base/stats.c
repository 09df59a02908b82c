#include "base/stats.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

void stats_sort(double *samples, size_t count) {
    if (count > 1)
        qsort(samples, count, sizeof *samples, ascending);
}

static double quantile(const double *samples, size_t count, double share) {
    /* A NaN has no place in the order, and would leave some other sample in the middle. */
    bool ordered = count > 0;
    for (size_t i = 0; i < count; i++)
        ordered = ordered && !isnan(samples[i]);
    if (!ordered)
        return NAN;
    g_autofree double *sorted = g_memdup2(samples, count * sizeof *samples);
    stats_sort(sorted, count);
    double rank = share * (double)(count - 1), below = sorted[(size_t)floor(rank)];
    return below + (rank - floor(rank)) * (sorted[(size_t)ceil(rank)] - below);
}

double stats_median(const double *samples, size_t count) { return quantile(samples, count, 0.5); }

double stats_spread(const double *samples, size_t count) {
    return (quantile(samples, count, 0.75) - quantile(samples, count, 0.25)) / 2 /
           fabs(stats_median(samples, count));
}
