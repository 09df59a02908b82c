/* A case is one variant, in one build, at one point of its parameters: one row of the results. It never
 * changes. Each stage returns a record of its own about it, and CaseRecords gathers those. */
#pragma once

#include "kinds/benchmark.h"
#include "model/result.h"

enum { MOST_LAUNCH_PARAMS = 12 };

typedef struct {
    const Benchmark *benchmark;
    const Variant *variant;
    WmParams params;                  /* the benchmark's own, and then those of its launch */
    guint launch[MOST_LAUNCH_PARAMS]; /* by the kind's table of parameters; 0 for one that is not set */
    char *skip;                       /* why it cannot run, or NULL */
} Case;

/* Reads the launch parameters out of `params`, and asks the kind whether the variant can take them. */
Case *case_new(const Benchmark *benchmark, const Variant *variant, const WmParams *params, GError **error);
void case_free(Case *c);

/* Whether the two have the same source and parameters, and so are compared with each other. */
bool case_same_point(const Case *a, const Case *b);

/* NULL unless the benchmark's kind has such a parameter, and the benchmark has none of its own by that name. */
const ParamSpec *launch_param(const Benchmark *benchmark, const char *name);
bool launch_param_read(const ParamSpec *spec, const char *text, guint *value, GError **error);

typedef enum { STAGE_CHECKS, STAGE_VERDICT, STAGE_AUDIT, STAGE_TIMING, STAGE_COUNTS, STAGES } Stage;

/* Every stage's record begins with this. */
typedef struct StageRecord {
    Conclusion conclusion;
    void (*clear)(struct StageRecord *record); /* frees what the rest of it owns; may be NULL */
} StageRecord;

void stage_record_free(StageRecord *record);

typedef struct {
    const Case *c;
    StageRecord *stage[STAGES]; /* NULL where it was not reached */
    Conclusion failure;         /* of a job that gave no record */
    bool finished;              /* it lacks its counters at most */
} CaseRecords;

CaseRecords *case_records_new(const Case *c);
void case_records_free(CaseRecords *records);

/* The gravest of all the stages'. It borrows its reason. */
Conclusion case_conclusion(const CaseRecords *records);

/* False once there is nothing left to learn: it is wrong, folded, skipped or failed. */
bool case_is_live(const CaseRecords *records);

/* The record of STAGE_COUNTS, whatever the kind. */
typedef struct {
    StageRecord record;
    GArray *counts; /* of Count */
} CountsRecord;

/* NULL if it was not counted. */
const GArray *case_counts(const CaseRecords *records);
