/* A case is one variant, in one build, at one point of its parameters: one row of the results. Each stage
 * fills in its own part. */
#pragma once

#include "audit/audit.h"
#include "catalog/axes.h"
#include "gpu/records.h"

typedef enum {
    STATUS_OK,
    STATUS_DIFFERS,
    STATUS_KNOWN_WRONG,
    STATUS_WRONG,
    STATUS_FOLDED,
    STATUS_SKIPPED,
    STATUS_FAILED
} Status;

typedef struct Case {
    const Benchmark *benchmark;
    const Variant *variant;
    WmParams params;
    Placement placement;
    Status status;
    char *reason;
    bool finished; /* it lacks its counters at most */

    Binary *check; /* the kernels that verify it */
    GByteArray *literals;
    Audit audit;
    Verdict *verdict;
    const struct Case *compared_with;
    Timing *throughput, *latency;
    const Attempt *slowest_path; /* the loop that gave the latency */
    GArray *counts;              /* of Count */
} Case;

const char *status_name(Status status);

/* Keeps the graver of the old status and the new one. */
void case_set_status(Case *c, Status status, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* False once there is nothing left to learn: it is wrong, folded, skipped or failed. */
bool case_is_live(const Case *c);

/* Instructions that the counters saw for each call, the loop's own included; NaN if there were no counters. */
double case_executed(const Case *c);

double case_lanes(const Case *c);         /* threads that one counted instruction serves */
bool case_counts_disagree(const Case *c); /* with the SASS of branch-free code, by over 1% */

void case_free(Case *c);
