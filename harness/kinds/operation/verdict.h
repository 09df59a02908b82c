/* The record of an operation's STAGE_VERDICT, and how results show it. */
#pragma once

#include "kinds/operation/check_job.h"
#include "kinds/operation/checks.h"

typedef struct {
    StageRecord record;
    const CaseRecords *rival; /* the variant that it was held against, or NULL */
    bool by_gpu_reference;
    bool met_others;     /* its counts on the GPU are those of a later variant, whose rival it was */
    Fusing fusing;       /* with which it passed */
    bool parted_by_fma;  /* it fails, and only because of the multiplies and adds that the code fuses by name */
    CheckReport *report; /* the start of the kind's own report */
    gsize report_size;
} OperationVerdict;

static inline OperationVerdict *verdict_of(const CaseRecords *records) {
    return (OperationVerdict *)records->stage[STAGE_VERDICT];
}

/* NULL if the case was not verified. */
static inline const CheckReport *report_of(const CaseRecords *records) {
    return verdict_of(records) ? verdict_of(records)->report : NULL;
}

/* Gives the case a copy of this verdict and its report, in place of any that it had. */
OperationVerdict *verdict_set(CaseRecords *records, OperationVerdict verdict);

/* The mismatch that counts against it, or NULL. */
const Mismatch *report_fault(const CheckReport *report);

/* `other` gave the expected value, unless that is certain. */
char *mismatch_text(const Mismatch *mismatch, const char *other);

/* What is wrong with the case, or NULL. */
char *verdict_finding(const CaseRecords *records);

void record_mismatch(MismatchRecord *record, const Mismatch *mismatch); /* which may be NULL */
void record_verdict(Result *result, const CaseRecords *records);
