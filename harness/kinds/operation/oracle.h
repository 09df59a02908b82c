/* What a result should be, and the record of those that are not. */
#pragma once

#include "device/driver.h"
#include "kinds/operation/abi.h"
#include "kinds/operation/check_job.h"

typedef void (*ReferenceFunction)(guint8 *, const void *, const void *, const void *, const void *,
                                  const void *);

typedef struct {
    Gpu *gpu;
    const OperationJob *job;
    const WmSignature *types;
    ReferenceFunction reference; /* NULL if there is none */
    const Module *first; /* the first variant's checks, or NULL */
    CheckReport *report;
} Oracle;

Oracle oracle_new(Gpu *gpu, const OperationJob *job, const Module *first, CheckReport *report);

/* One call of the CPU reference. */
void oracle_reference(const Oracle *oracle, const guint8 *row, guint8 *result);

/* The results of a module's WM_CHECK_KERNEL, in the given form of WmCheckArgs. */
guint8 *oracle_run(const Oracle *oracle, const Module *module, const GByteArray *rows, guint form);

/* The CPU's results, or else the first variant's, or else the variant's own. */
guint8 *oracle_expected(const Oracle *oracle, const GByteArray *rows);

/* Applies the benchmark's WM_CONSTRAIN step. */
void rows_constrain(Gpu *gpu, const OperationJob *job, GByteArray *rows);

/* Runs a kernel with a thread for each row, and leaves its output in `output`. */
void rows_launch(Gpu *gpu, CUfunction function, const GByteArray *rows, gsize row_bytes, guint form,
                 BufferId output, gsize output_bytes);

typedef struct {
    const guint8 *rows, *got, *expected;
    gsize count;
    bool certain;
    const char *how;
} ResultBatch;

/* Puts a batch's first row in `mismatch`, if it is more certain than what is there, or simpler. */
void oracle_keep(const Oracle *oracle, ResultBatch one, Mismatch *mismatch);

/* Counts the rows that disagree, and keeps each. */
guint64 oracle_judge(const Oracle *oracle, ResultBatch batch, Mismatch *mismatch);

/* Holds the first of a batch's results against the vectors. */
void oracle_judge_vectors(const Oracle *oracle, const CheckJob *job, ResultBatch batch);

/* The literals, and then hostile rows. */
GByteArray *sample_rows(Gpu *gpu, const CheckJob *job);

/* Returns what the rows should give. */
guint8 *check_plain_call(const Oracle *oracle, const CheckJob *job, const GByteArray *rows);
