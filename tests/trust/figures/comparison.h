/* Both sides' figures for one subject, as read from their files. */
#pragma once

#include "../json.h"

/* The rates between which the truth lies: with the plain kernel's overhead, and with all of it taken away.
 * `high` is infinite if the call added no time. */
typedef struct {
    double low, high;
} Band;

/* Rates are for each clock of one SM, or for an atomic 10^9 a second. The texts belong to the JSON. */
typedef struct {
    const char *name, *variant;
    bool is_atomic;
    Band band;
    double scatter; /* the plain kernel's slowest sample or placement, over its fastest */
    double rate;    /* warpmark's */
    bool rate_is_bound;
    const char *lacking; /* why there is nothing to compare, or NULL */
} Comparison;

/* `subject` is the manifest's; `plain` and `warpmark` are the whole files, or NULL. */
Comparison comparison_of(const cJSON *subject, const cJSON *plain, const cJSON *warpmark);
