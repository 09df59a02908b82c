/* In the main process: has each case of an operation verified, and concludes from the worker's report. */
#pragma once

#include "kinds/operation/check_job.h"

/* The record of STAGE_CHECKS. */
typedef struct {
    StageRecord record;
    Binary *binary;
    GByteArray *literals; /* the vectors' rows, and some edge values */
} OperationChecks;

static inline const OperationChecks *checks_of(const CaseRecords *records) { return (const OperationChecks *)records->stage[STAGE_CHECKS]; }

OperationChecks *checks_new(const Case *c, guint edge_rows);

/* Compiles `kernels`, and the benchmark's WM_CONSTRAIN step. */
StageRecord *checks_compile(OperationChecks *checks, const Services *services, const Case *c, const char *header, GString *kernels);

/* For a case that was verified and not audited. */
MachineCode checks_machine_code(const CaseRecords *records);

typedef struct {
    StageRecord record;
    const Case *compared_with;
    GBytes *report; /* begins with a CheckReport */
    guint64 inputs;
} OperationVerdict;

static inline OperationVerdict *verdict_of(const CaseRecords *records) { return (OperationVerdict *)records->stage[STAGE_VERDICT]; }

/* NULL if the case was not verified. */
gconstpointer report_of(const CaseRecords *records);

/* `own` lies in the job's payload. `first` may be NULL. */
void check_job_fill(Job *job, CheckJob *own, const Services *services, const CaseRecords *records, const CaseRecords *first);

/* `other` gave the expected value; NULL if that was the plain call. */
char *mismatch_text(const Mismatch *mismatch, const char *other);

typedef struct {
    bool launch_matters;                 /* otherwise a variant is verified once */
    bool (*stands_alone)(const Case *c); /* it is not held against the first; may be NULL */
    bool (*can_judge)(const Case *c);    /* may be NULL */
    /* With `sampled`, the same kernels have passed the checks that do not depend on the launch. */
    Job *(*job)(const Services *services, const CaseRecords *records, const CaseRecords *first, bool sampled);
    /* What is wrong with the case, or NULL. It may also blame the first. */
    char *(*finding)(const CaseRecords *records, const CaseRecords *first);
} VerifySteps;

bool operation_verify(const VerifySteps *steps, const Services *services, const CaseGroup *group, GError **error);

void record_mismatch(MismatchRecord *record, const Mismatch *mismatch);
void record_verdict(Result *result, const CaseRecords *records);
