/* What a result should be, and the record of those that are not. */
#pragma once

#include "gpu/driver.h"

typedef void (*ReferenceFunction)(guint8 *, const void *, const void *, const void *, const void *,
                                  const void *);

typedef struct {
    Gpu *gpu;
    const Work *work;
    const WmSignature *types;
    ReferenceFunction reference; /* NULL if there is none */
    bool has_first;              /* the second image is the first variant's */
    Verdict *verdict;
} Oracle;

Oracle oracle_new(Gpu *gpu, const Work *work, Verdict *verdict);

/* One call of the CPU reference. */
void oracle_reference(const Oracle *oracle, const guint8 *row, guint8 *result);

/* The results of `image`'s wm_check, in the given form of WmCheckArgs. */
guint8 *oracle_run(const Oracle *oracle, int image, const GByteArray *rows, guint form);

/* The CPU's results, or else the first variant's, or else the variant's own. */
guint8 *oracle_expected(const Oracle *oracle, const GByteArray *rows);

/* Applies the benchmark's WM_CONSTRAIN step, which lies in `image`. */
void rows_constrain(Gpu *gpu, const Work *work, int image, GByteArray *rows);

/* Runs a kernel with a thread for each row, and leaves its output in `output`. */
void rows_launch(Gpu *gpu, CUfunction function, const GByteArray *rows, gsize row_bytes, guint form,
                 BufferId output, gsize output_bytes);

typedef struct {
    const guint8 *rows, *got, *expected;
    gsize count;
    bool certain;
    const char *how;
} Batch;

/* Puts a batch's first row in `mismatch`, if it is more certain than what is there, or simpler. */
void oracle_keep(const Oracle *oracle, Batch one, Mismatch *mismatch);

/* Counts the rows that disagree, and keeps each. */
guint64 oracle_judge(const Oracle *oracle, Batch batch, Mismatch *mismatch);
