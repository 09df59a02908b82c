/* Verifies a pure function. */
#pragma once

#include "kinds/function/abi.h"
#include "kinds/function/function.h"
#include "kinds/operation/verify.h"

extern const JobType FUNCTION_CHECK_JOB; /* gives a FunctionReport */

enum { SMALL_DOMAIN = 1 << 19 /* inputs: the CPU goes through all of them by default */ };

/* For one variant. A search ends at whichever limit it meets first. */
typedef struct {
    double search_seconds, sweep_seconds;
    guint64 most_searched, most_on_cpu;
} SearchBudget;

typedef struct {
    CheckJob check;
    Module generator; /* may be none */
    Attachment out_of_range;
    SearchBudget budget;
    bool exhaustive, misfolded;
} FunctionCheckJob;

typedef struct {
    CheckReport check;
    guint8 out_of_range[MOST_OUT_OF_RANGE * WM_MAX_BYTES];
} FunctionReport;

/* The kind's stages. */
StageRecord *function_build_checks(const Services *services, const Case *c);
bool function_verify(const Services *services, const CaseGroup *group, GError **error);
void function_record_verdict(Result *result, const CaseRecords *records);

/* Their parts. The first appends the kernels that call the function in each way. */
OperationChecks *append_calls(GString *kernels, const Services *services, const Case *c);
void function_job_fill(Job *job, FunctionCheckJob *own, const Pairing *pairing);
Job *function_check_job(const Pairing *pairing);
Binary *function_generator(Compiler *compiler, const Case *c, bool has_rival);

#define FUNCTION_PROBE "wm::probe<WmVariant>"
