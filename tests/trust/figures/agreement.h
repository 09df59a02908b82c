/* The rules by which figures agree, and a run passes. */
#pragma once

#include "comparison.h"

typedef enum {
    AGREEMENT_CLOSE,   /* within 10% of the band */
    AGREEMENT_UNSURE,  /* the same, but a planted figure would be too */
    AGREEMENT_OFF,     /* further */
    AGREEMENT_FAR_OFF, /* by 1.5 times or more */
    AGREEMENT_LACKING, /* one side has no figure */
    AGREEMENT_COUNT
} Agreement;

Agreement agreement_of(const Comparison *comparison);

/* warpmark's rate over the nearest in the band: 1 within it. */
double ratio_to_band(const Comparison *comparison);

/* Plants a rate 1.5 times too high for the band's low end, and one 1.5 times too low for its high end, which
 * are the two that are hardest to catch. */
bool catches_planted(Band band);

/* Of alternatives in one benchmark: the plain kernels find the first faster and warpmark the second, and the
 * two ratios are over 10% apart. */
bool in_wrong_order(const Comparison *first, const Comparison *second);

typedef struct {
    guint count[AGREEMENT_COUNT];
    guint banded, sharp; /* those with a band, and with one that catches planted figures */
} Tally;

typedef struct {
    Tally functions, atomics, all;
    guint wrong_orders;
    double percent_close; /* of those that are not unsure */
    bool enough, passed;
} Outcome;

/* `comparisons` is of Comparison. The `whole` corpus must also have enough subjects. */
Outcome outcome_of(const GArray *comparisons, bool whole);
