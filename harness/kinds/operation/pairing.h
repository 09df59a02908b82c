/* In the main process: has one case checked against its rival, and finds out whether contraction is all that
 * parts them. */
#pragma once

#include "kinds/operation/verdict.h"

typedef struct {
    const Services *services;
    CaseRecords *records;
    const CaseRecords *rival_case; /* NULL if the rival is the GPU reference, or there is none */
    const GByteArray *witnesses;
    const Binary *generator; /* of hostile rows; may be NULL */
    bool sampled;            /* the same kernels have passed the checks that do not depend on the launch */
    /* The rest is set for each job. */
    CheckedCode own, rival;
    CheckScope scope;
    const char *split_reference; /* takes the place of the CPU reference's library; may be NULL */
} Pairing;

/* `own` lies in the job's payload. */
void check_job_fill(Job *job, CheckJob *own, const Pairing *pairing);

/* Gives the case a verdict that has no conclusion yet. Without one, either the case has failed or `error` is
 * set. */
OperationVerdict *pairing_check(Pairing pairing, Job *(*job_for)(const Pairing *pairing), GError **error);
