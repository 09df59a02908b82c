/* Decides what became of a case between two runs. */
#pragma once

#include "report/compare/pairing.h"

/* From the gravest down. The first two are regressions. */
typedef enum {
    NEWLY_WRONG,
    SLOWER,
    IN_DOUBT, /* slower, by a figure that cannot be trusted */
    FASTER,
    STATUS_CHANGED,
    NOT_COMPARED,
    LOST,
    ADDED,
    SAME,
    CHANGE_KINDS
} ChangeKind;

typedef struct {
    double factor[ERRATIC + 1]; /* by Steadiness: how far a figure must move, such as 1.02 */
} Thresholds;

typedef struct {
    ChangeKind kind;
    const Quantity *quantity; /* the figure that decided, or that moved most; NULL if the two share none */
    const char *why;          /* for IN_DOUBT and NOT_COMPARED */
    bool within_noise;        /* the same, though it moved by more than a steady figure may */
    bool sass_changed;
} Change;

/* Contended figures each move too much to show a small slowdown, but their median does not. This is how many
 * times as fast it has become; NaN if there are too few. */
double contended_speedup(const GPtrArray *pairs);

Change change_of(const Pair *pair, const Thresholds *thresholds);
