/* The parts of a function's verification, in the worker. */
#pragma once

#include "kinds/function/verify.h"
#include "kinds/operation/oracle.h"

typedef struct FunctionCheck {
    Oracle oracle;
    const FunctionCheckJob *job;
    FunctionReport *report;
    /* Judges the results for literal operands, unless it is NULL. */
    void (*judge_literals)(const struct FunctionCheck *check, ResultBatch batch);
} FunctionCheck;

FunctionCheck function_check_begin(Gpu *gpu, const FunctionCheckJob *job, FunctionReport *report);

/* Calls the function on the rows in each way. */
void check_calls(const FunctionCheck *check, const GByteArray *rows);

/* Covers a domain of at most 2^32 inputs: on the GPU, against the reference there or the first variant, or, if the
 * job is exhaustive, against the CPU. */
void check_sweep(const FunctionCheck *check);

/* Queues stretches of at most `most` inputs, sized to be brief. Returns how many were done in time. */
typedef void (*Stretch)(gpointer context, wm_u32 first, wm_u32 count);
guint64 sweep_in_chunks(const Oracle *oracle, guint64 inputs, guint64 most, Stretch queue, gpointer context);
Grid sweep_grid(const Oracle *oracle, const Module *module, const char *kernel, guint count);

