/* In the worker: what a result should be, and the record of those that are not. */
#pragma once

#include "kinds/operation/check_job.h"
#include "kinds/operation/cpu.h"

typedef enum { SIDE_OWN, SIDE_RIVAL } Side;

/* Results, each in a slot of its type, for a run of rows. */
typedef struct {
    const guint8 *rows, *got, *expected;
    gsize count;
    bool certain;
    const char *how;             /* NULL for the plain call */
    const guint8 *also;          /* results that pass as well as the expected ones; may be NULL */
    const WmType *expected_type; /* NULL for the variant's own */
} ResultBatch;

typedef struct Oracle {
    Gpu *gpu;
    const CheckJob *job;
    const WmSignature *types;
    WmTolerance tolerance;
    CpuReference cpu;
    CheckReport *report;
    /* The results of a side's plain call. */
    guint8 *(*run)(const struct Oracle *oracle, Side side, const GByteArray *rows);
    /* Why a batch's first row, which disagrees, shows no fault. It may be NULL. */
    Explanation (*explain)(const struct Oracle *oracle, ResultBatch one);
} Oracle;

/* The kind sets `run`. */
Oracle oracle_new(Gpu *gpu, const CheckJob *job, CheckReport *report);

static inline bool has_rival(const Oracle *oracle) { return *oracle->job->rival.checks.key; }
static inline const Module *side_module(const Oracle *oracle, Side side) {
    return side == SIDE_OWN ? &oracle->job->base.checks : &oracle->job->rival.checks;
}
static inline const WmType *side_type(const Oracle *oracle, Side side) {
    return side == SIDE_OWN ? &oracle->types->result : &oracle->job->rival.result;
}

/* The literals, hostile rows, the cases of each constant, and the witnesses. */
GByteArray *oracle_samples(const Oracle *oracle);

/* Whether a batch's first row passes. */
bool oracle_agrees(const Oracle *oracle, ResultBatch one);

/* Puts a batch's first row in `mismatch`, if it is more certain than what is there, or simpler. */
void oracle_keep(const Oracle *oracle, ResultBatch one, Mismatch *mismatch);

/* Counts the rows that disagree, and keeps each. */
guint64 oracle_judge(const Oracle *oracle, ResultBatch batch, Mismatch *mismatch);

/* Holds the first of a batch's results against the vectors. */
void oracle_judge_vectors(const Oracle *oracle, ResultBatch batch, Mismatch *mismatch);

/* Holds the plain call against the CPU, or else the rival, and against the vectors. Returns its mismatches. */
guint64 oracle_judge_plain(const Oracle *oracle, const GByteArray *rows, Mismatch *mismatch);

/* Looks for simpler inputs on which `judge` still finds a mismatch. */
typedef guint64 (*RowJudge)(const Oracle *oracle, const GByteArray *rows, Mismatch *mismatch);
void oracle_shrink(const Oracle *oracle, RowJudge judge, Mismatch *mismatch);
