/* Robust statistics of a few timing samples. */
#pragma once

#include <stddef.h>

/* Both are NaN if there are no samples, or any is NaN. */
double stats_median(const double *samples, size_t count);

/* Half the distance between the quartiles, as a fraction of the median. */
double stats_spread(const double *samples, size_t count);

void stats_sort(double *samples, size_t count);
