/* Finds, for each case, timed loops whose machine code holds the operation's work once for every copy. */
#pragma once

#include "audit/loop.h"
#include "compile/compiler.h"

typedef struct {
    Loop loop;
    Budget budget;
    Binary *binary; /* NULL until it is wanted */
    bool resized;
} Attempt;

typedef struct {
    Binary *lone;
    Budget budget;
    GPtrArray *attempts; /* in order of preference */
    bool settled;
    bool audited;         /* false if the loops were taken on trust, for want of SASS */
    bool value_dependent; /* the operation's path, and so its cost, depends on its operands */
    double instructions;  /* of the lone operation */
    /* Loops of one form that differ in their chains. How ptxas happens to assign registers and pipes moves a
     * loop's speed by up to a fifth, so all are tried, and `throughput` ends as the fastest. */
    const Attempt *rivals[MOST_RIVALS], *throughput;
    const Attempt *latency[WM_MAX_OPERANDS];
    guint rival_count, latencies;
    char *objection; /* why there is no throughput loop */
    bool spills;     /* and that is the reason */
} Audit;

/* Instructions for each call in a timed loop. Where the path depends on the operands, they are all that the
 * code holds, and not what runs. */
typedef struct {
    double own, overhead;
} LoopCost;

/* Three steps, with a compiler_finish after each of the first two. The first queues the lone operations, and
 * the second plans loops from their size. */
void audit_request(Compiler *compiler, const GPtrArray *cases);
void audit_plan(Compiler *compiler, const GPtrArray *cases);

/* Touches only the `audit` of each Case, so they may be verified meanwhile. A disassembler that is missing or
 * fails is no error: `absent` says what happened. */
bool audit_settle(Compiler *compiler, const GPtrArray *cases, GError **absent, GError **error);

LoopCost audit_cost(const Audit *audit, const Attempt *attempt);

/* Roughly all the instructions for each call of the throughput loop, from the sizes of its kernels alone; NaN
 * if it may branch. */
double audit_sized_cost(const Audit *audit);

const Kernel *attempt_timed_kernel(const Attempt *attempt);
void audit_clear(Audit *audit);
