/* Verifies a pure function. */
#pragma once

#include "kinds/function/abi.h"
#include "kinds/function/function.h"
#include "kinds/operation/verdict.h"

extern const JobType FUNCTION_CHECK_JOB; /* gives a FunctionReport */

typedef struct {
    CheckJob check;
    Attachment out_of_range;
    bool exhaustive, has_gpu_reference, misfolded;
} FunctionCheckJob;

typedef struct {
    CheckReport check;
    guint64 swept, swept_mismatches; /* on the GPU, against its own reference there, or the first variant */
    bool whole_domain;
    Mismatch literal;     /* without a reference: literal operands gave another result than loaded ones */
    Mismatch other_wrong; /* the sweep led to an input on which the first variant is the wrong one */
    guint8 out_of_range[MOST_OUT_OF_RANGE * WM_MAX_BYTES];
} FunctionReport;

/* The kind's stages. */
StageRecord *function_build_checks(const Services *services, const Case *c);
bool function_verify(const Services *services, const CaseGroup *group, GError **error);
void function_record_verdict(Result *result, const CaseRecords *records);

/* Their parts. The first appends the kernels that call the function in each way. */
OperationChecks *append_calls(GString *kernels, const Services *services, const Case *c);
void function_job_fill(Job *job, FunctionCheckJob *own, const Services *services, const CaseRecords *records, const CaseRecords *first);
Job *function_check_job(const Services *services, const CaseRecords *records, const CaseRecords *first, bool sampled);
char *function_finding(const CaseRecords *records, const CaseRecords *first);
