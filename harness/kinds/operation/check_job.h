/* What the main process and the worker agree on, to verify an operation. */
#pragma once

#include "kinds/operation/operation.h"

enum { VALUE_TEXT = 1024 };

/* Every job that verifies begins with this. */
typedef struct {
    OperationJob base;
    Module first;              /* the checks of the variant that it is held against, if there is one */
    Attachment literals;       /* rows, of which the first are the vectors' */
    Attachment vector_results; /* what those must give */
} CheckJob;

typedef struct {
    bool found;
    bool certain;  /* the expected value is a CPU's or a stated one, and not another variant's */
    char how[160]; /* the way of calling that showed it; empty for the plain one */
    char input[3 * VALUE_TEXT], got[VALUE_TEXT], expected[VALUE_TEXT];
    guint8 row[WM_MAX_OPERANDS * WM_MAX_BYTES], right[WM_MAX_BYTES]; /* the input and the expected value, raw */
    guint complexity;
} Mismatch;

/* Every such job's answer begins with this. */
typedef struct {
    guint64 inputs, mismatches;
    double max_ulps;
    Mismatch mismatch;
} CheckReport;
