/* Pure functions: a result from one to four operands. These are the kind's stages, which approximations share.
 */
#pragma once

#include "kinds/function/results.h"
#include "kinds/operation/operation.h"

extern const StatementRule FIXED_RULE, PREPARE_RULE, FINISH_RULE, MISFOLDED_RULE, OUT_OF_RANGE_RULE;
#define FUNCTION_RULES                                                                                         \
    OPERATION_RULES, &FIXED_RULE, &PREPARE_RULE, &FINISH_RULE, &MISFOLDED_RULE, &OUT_OF_RANGE_RULE

enum { MOST_OUT_OF_RANGE = 8 };

typedef struct {
    OperationVariant base;
    bool has_gpu_reference;
    bool misfolded;           /* some compiler is known to get it wrong for literal operands */
    GByteArray *out_of_range; /* rows whose results are recorded and not judged */
} FunctionVariant;

static inline const FunctionVariant *function_variant(const Case *c) {
    return (const FunctionVariant *)c->variant;
}

bool function_describe(Variant *variant, Benchmark *benchmark, const Overrides *overrides, GError **error);
void function_clear(Variant *variant);

extern const AuditSteps FUNCTION_AUDIT;
extern const JobType FUNCTION_TIMING_JOB, FUNCTION_LOOP_CHECK_JOB, FUNCTION_LOOP_JOB;

Job *function_timing_job(const Services *services, const CaseRecords *records);
StageRecord *function_read_timing(const CaseRecords *records, GBytes *answer, double *clock_hz);
bool function_confirm_timing(const Services *services, CaseRecords *records, GError **error);
Job *function_counting_job(const Services *services, const CaseRecords *records, LaunchPair *launches);
char *function_judge_counts(const CaseRecords *records, const GArray *counts, Conclusion *conclusion);
void function_record_figures(Result *result, const CaseRecords *records);
MachineCode function_machine_code(const CaseRecords *records);
char *function_reproducer(const CaseRecords *records, const char *right_in);

/* For a kind that times its variants as pure functions. */
#define FUNCTION_TIMING_STAGES                                                                                 \
    .results = &FUNCTION_RESULTS, .clear_variant = function_clear, .audit = &FUNCTION_AUDIT,                   \
    .timing_job = function_timing_job, .read_timing = function_read_timing,                                    \
    .confirm_timing = function_confirm_timing, .counting_job = function_counting_job,                          \
    .judge_counts = function_judge_counts, .machine_code = function_machine_code,                              \
    .reproducer = function_reproducer
