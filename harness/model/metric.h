/* The figures by which cases are ranked, drawn and compared. Tables, charts, the CSV and `compare` walk these
 * rows, so a new figure is one more row: here if several kinds have it, and otherwise in its kind. */
#pragma once

#include "base/base.h"

/* The timed loop that a figure comes from. */
typedef enum { FROM_NO_LOOP, FROM_THROUGHPUT_LOOP, FROM_LATENCY_LOOP } MetricLoop;

typedef struct {
    const char *key;    /* in result files and the CSV */
    const char *name;   /* in the names of charts' files */
    const char *column; /* its unit, at the head of a table's column */
    const char *axis;   /* its label in charts */
    double scale;       /* from the unit of `key` to that of `column` */
    bool lower_is_better;
    double threshold; /* the factor by which it must move for `compare`; 0 if that does not judge it */
    MetricLoop loop;
    const char *samples_key; /* of its samples, within that loop's record */
    bool may_be_negative;    /* otherwise a file in which it is not above zero is refused */
    bool by_wall_clock;      /* and not in cycles, so a card that throttles changes it */
} Metric;

extern const Metric PER_CLOCK, PER_SECOND, LATENCY, BEYOND_LOAD, INSTRUCTIONS;

/* Those five, and then each kind's own. It lives as long as the process. */
const GPtrArray *metrics_all(void);
void metrics_add(const Metric *metric);
