/* Sentences that say what the figures show. Only results that were measured and are `ok` can win. */
#pragma once

#include "report/collection.h"

typedef enum { FINDING_SPEED, FINDING_WINNER_CHANGES, FINDING_FAULT, FINDING_KINDS } FindingKind;

typedef struct {
    FindingKind kind;
    double weight; /* among those of its kind, more is more notable */
    const Topic *topic;
    char *text;
} Finding;

/* Of the Finding, which are sorted by kind, and within one from the most notable. */
GPtrArray *findings_new(void);
void findings_add(GPtrArray *findings, Finding finding); /* takes the text over */
void findings_sort(GPtrArray *findings);

GPtrArray *findings_of(const Collection *collection, const Topic *topic);
