/* Verifies a memory operation: alone on a cell, and while threads contend. */
#pragma once

#include "kinds/atomic/atomic.h"
#include "kinds/operation/verify.h"

extern const JobType ATOMIC_CHECK_JOB; /* gives an AtomicReport */

/* What it takes to run a variant without contention. */
typedef struct {
    AtomicNeeds stated;
    CodeFacts facts;
    bool shared;
} SerialNeeds;

SerialNeeds serial_needs(const Case *c, const CheckedCode *code);

/* It may add values to each other before it adds them to a cell. */
static inline bool may_regroup(const SerialNeeds *needs) {
    return needs->stated.has_steps || needs->facts.collective;
}

typedef struct {
    CheckJob check;
    Contention contention;
    SerialNeeds needs, rivals_needs;
    bool in_full; /* with the checks that do not depend on the launch */
} AtomicCheckJob;

typedef struct {
    CheckReport check;
    guint64 contended; /* operations checked under contention */
} AtomicReport;

/* The kind's stages. */
StageRecord *atomic_build_checks(const Services *services, const Case *c);
bool atomic_verify(const Services *services, const CaseGroup *group, GError **error);
void atomic_record_verdict(Result *result, const CaseRecords *records);
