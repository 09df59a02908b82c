/* Finds, for a pure function, timed loops whose machine code holds its work once for every copy. */
#pragma once

#include "kinds/function/function.h"
#include "kinds/function/loop.h"

enum { MOST_CANDIDATES = 3 };

typedef struct {
    Loop loop;
    LoopBudget budget;
    Binary *binary; /* NULL until it is wanted */
    bool resized;
} Candidate;

typedef struct {
    OperationAudit base;
    LoopBudget budget;
    GPtrArray *planned;  /* of Candidate, in order of preference */
    double instructions; /* of the single operation */
    /* Loops of one form that differ in their chains. How ptxas happens to assign registers and pipes moves a
     * loop's speed by up to a fifth, so all are tried. */
    const Candidate *throughput[MOST_CANDIDATES];
    const Candidate *latency[WM_MAX_OPERANDS];
    guint throughputs, latencies;
} FunctionAudit;

/* NULL if it was not audited. */
static inline const FunctionAudit *function_audit(const CaseRecords *records) {
    return (const FunctionAudit *)records->stage[STAGE_AUDIT];
}

LoopCost candidate_cost(const FunctionAudit *audit, const Candidate *candidate);

/* Roughly all the instructions for each call, from the sizes of its kernels alone; NaN if it may branch. */
double candidate_sized_cost(const FunctionAudit *audit, const Candidate *candidate);

const Kernel *candidate_kernel(const Candidate *candidate); /* the one that is timed */
