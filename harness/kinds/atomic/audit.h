/* Checks that a memory operation's timed loops hold a write for every copy. */
#pragma once

#include "kinds/atomic/atomic.h"
#include "kinds/operation/loop_code.h"

extern const AuditSteps ATOMIC_AUDIT;
extern const LoopSize ATOMIC_LOOP_SIZE;

typedef struct {
    AtomicLoop loop;
    Binary *binary; /* NULL until it is wanted */
    bool holds;
} AuditedLoop;

typedef struct {
    OperationAudit base;
    AuditedLoop throughput, latency;
    bool fixed_work; /* the SASS shows that it does the same, whatever its cell and its value are */
    bool has_tables; /* it may use __device__ variables */
} AtomicAudit;

/* NULL if it was not audited. */
static inline const AtomicAudit *atomic_audit(const CaseRecords *records) {
    return (const AtomicAudit *)records->stage[STAGE_AUDIT];
}
