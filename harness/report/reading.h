/* The figures of one result, each with what a reader must know before trusting it. */
#pragma once

#include "model/result.h"

/* How the true value lies to a figure. A ratio of two like bounds is neither: it has both bits. */
typedef enum { EXACTLY = 0, AT_LEAST = 1, AT_MOST = 2, ROUGHLY = 3 } Bound;

typedef struct {
    const char *name;   /* in file names */
    const char *column; /* in tables */
    const char *axis;   /* in charts */
    const char *key;
    double scale;
    const char *loop, *samples; /* where its samples are */
    bool lower_is_better;
} Quantity;

extern const Quantity PER_CLOCK, PER_SECOND, REACHED, LATENCY, BEYOND_LOAD, INSTRUCTIONS;

typedef struct {
    double value;     /* NaN if there is none */
    double low, high; /* the range of the samples; without any, the value */
    double limit;     /* of the hardware; NaN if it is not known */
    Bound bound;
    bool estimated; /* from SASS and documented rates, in place of a measurement */
    bool disturbed; /* it should have been steady, and was not */
    bool throttled; /* it depends on the clock, which the card was holding down */
} Reading;

/* `result` may be NULL. */
Reading reading_of(const Quantity *quantity, const cJSON *result);
bool result_has(const cJSON *result, const Quantity *quantity);

/* The first over the second. Only value and bound are set. */
Reading reading_ratio(Reading a, Reading b);

/* As ">=2.50", and `after`; "" without a value. */
char *reading_text(Reading reading, const char *after);

bool result_is_ok(const cJSON *result);
bool result_is_fault(const cJSON *result); /* wrong or failed */
bool result_is_memory(const cJSON *result);
bool result_is_narrow(const cJSON *result); /* it holds on less than its benchmark's domain */
bool result_is_over_bound(const cJSON *result);
bool result_is_from(const cJSON *result, const char *source);

/* A measured figure that neither SASS nor counters bear out. */
bool result_is_unchecked(const cJSON *result);

bool result_is_disturbed(const cJSON *result, const Quantity *quantity);
bool result_is_disturbed_at_all(const cJSON *result);
bool result_is_throttled(const cJSON *result);

/* Another process used the GPU while it was timed. */
bool result_shared_gpu(const cJSON *result);

/* What stands beside its figure, as " (known wrong, published)"; "" if nothing need. */
char *result_caveats(const cJSON *result, Reading reading);

/* How far a figure moves from run to run, which the samples of one run do not show. */
typedef enum { STEADY, CONTENDED, ERRATIC } Steadiness;
Steadiness result_steadiness(const cJSON *result);

/* By Steadiness, the factor by which two figures must differ to be told apart. */
extern const double NOISE[ERRATIC + 1];
