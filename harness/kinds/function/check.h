/* The parts of a function's verification, in the worker. */
#pragma once

#include "kinds/function/verify.h"
#include "kinds/operation/oracle.h"

typedef struct FunctionCheck {
    Oracle oracle;
    const FunctionCheckJob *job;
    /* Judges the results for literal operands, unless it is NULL. */
    void (*judge_literals)(const struct FunctionCheck *check, ResultBatch batch);
} FunctionCheck;

FunctionCheck function_check_begin(Gpu *gpu, const FunctionCheckJob *job, FunctionReport *report);

/* Calls the function in the other ways than the plain one: in place on the rows, and with literals. */
void check_calls(const FunctionCheck *check, const GByteArray *rows);

/* Sweeps a domain of at most 2^32 inputs on the GPU, and searches any other. */
void check_against_rival(const FunctionCheck *check);

/* Sweeps the domain, or searches it, on at most so many inputs and for at most so long. */
void check_against_cpu(const FunctionCheck *check, bool sweeps, guint64 most, double seconds);
