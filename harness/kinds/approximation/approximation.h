/* Approximate functions of floats. They are timed as pure functions are, and their results are a function's; in
 * place of a yes or no, their check measures the error against a WM_EXACT_VALUE. */
#pragma once

#include "kinds/approximation/abi.h"
#include "kinds/function/verify.h"

typedef struct {
    FunctionVariant base;
    bool has_bound;    /* a WM_BOUND, in place of a tolerance, */
    bool has_both;     /* or beside one of its own */
    const char *bound; /* either, in words */
} ApproximateVariant;

static inline const ApproximateVariant *approximate_variant(const Case *c) {
    return (const ApproximateVariant *)c->variant;
}

extern const JobType ACCURACY_JOB; /* gives an AccuracyReport */

typedef struct {
    FunctionCheckJob function;
    bool has_bound, has_both;
} AccuracyJob;

typedef struct {
    bool found;
    double error;
    guint8 row[WM_MAX_OPERANDS * sizeof(wm_u64)];
} WorstError;

typedef struct {
    WorstError ulps, absolute;
    guint64 non_finite;
} RegionErrors;

typedef struct {
    RegionErrors region[WM_REGIONS];
    double share; /* the largest error, over its bound */
    struct {
        double ulps, absolute; /* NaN where no result was finite */
    } binade[WM_BINADES];      /* of the first operand */
} Accuracy;

typedef struct {
    FunctionReport function;
    Mismatch over_bound; /* it breaks a WM_BOUND, which is somebody's claim and not the author's promise */
    Accuracy accuracy;
} AccuracyReport;

void record_accuracy(Result *result, const CaseRecords *records);
