/* Samples a memory operation over many placements of its tables. Addresses are hashed to the slices of L2, so
 * where a table lies decides which of its cells queue together, and samples at one address cannot show that. */
#pragma once

#include "kinds/atomic/pairs.h"

/* A plain record, which crosses the socket as it is. */
typedef struct {
    Timing timing;    /* each sample is the mean of a fifth of the placements */
    guint placements; /* 0 if it has no table in global memory, and so only launches were sampled */
    double fastest_seconds, slowest_seconds;
    double first_seconds[SAMPLES]; /* at placements 0, 1 and so on */
} PlacedTiming;

/* Takes more placements until their mean is known well enough, or time is up. It leaves `sms` and the trips of
 * `launches` to the caller. */
PlacedTiming placements_sample(const Contender *contender, const PairPlan *plan);
