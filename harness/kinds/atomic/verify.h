/* Verifies a memory operation: alone on a cell, and while threads contend. */
#pragma once

#include "kinds/atomic/atomic.h"
#include "kinds/operation/verdict.h"

extern const JobType ATOMIC_CHECK_JOB; /* gives an AtomicReport */

typedef struct {
    CheckJob check;
    Contention contention;
    bool alone_too, first_returns_old;
} AtomicCheckJob;

typedef struct {
    CheckReport check;
    guint64 contended; /* operations checked under contention */
} AtomicReport;

/* The kind's stages. */
StageRecord *atomic_build_checks(const Services *services, const Case *c);
bool atomic_verify(const Services *services, const CaseGroup *group, GError **error);
void atomic_record_verdict(Result *result, const CaseRecords *records);
