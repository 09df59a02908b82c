/* What the main process and the worker agree on, to verify an operation. */
#pragma once

#include "kinds/operation/operation.h"

enum { VALUE_TEXT = 1024 };

typedef enum {
    CHECK_ALL,
    CHECK_CALLS,    /* only that each way of calling gives what the plain call does */
    CHECK_WITNESSES /* only on the job's witnesses */
} CheckScope;

/* The code that a variant is held against on the GPU: another variant, or a WM_GPU_REFERENCE. */
typedef struct {
    Module checks; /* an empty key if there is none */
    WmType result;
    WmTolerance tolerance;
    bool is_trusted; /* otherwise its faults are known, and it only shows the CPU where to look */
} Rival;

/* Every job that verifies begins with this. */
typedef struct {
    OperationJob base;
    Rival rival;
    CheckScope scope;
    bool split_reference;
    bool collective;           /* a thread's result may depend on the other lanes of its warp */
    Attachment plan;           /* a WmHostilePlan, with the constants of both codes */
    Attachment literals;       /* rows, of which the first are the vectors' */
    Attachment vector_results; /* what those must give */
    Attachment witnesses;      /* rows that have shown a fault before */
} CheckJob;

typedef struct {
    bool found;
    bool certain;   /* the expected value is a CPU's or a stated one, and not another variant's */
    bool contended; /* `input` tells of many operations, and there is no row */
    char how[160];  /* the way of calling that showed it; empty for the plain one */
    char input[3 * VALUE_TEXT], got[VALUE_TEXT], expected[VALUE_TEXT];
    guint8 row[WM_MAX_OPERANDS * WM_MAX_BYTES], right[WM_MAX_BYTES]; /* the input and the expected value, raw */
} Mismatch;

typedef struct {
    guint64 inputs, mismatches;
} InputCount;

/* Every such job's answer begins with this. */
typedef struct {
    InputCount sampled;         /* judged one by one on the CPU */
    InputCount swept, searched; /* held against the rival on the GPU: the domain's own, and hostile ones */
    bool whole_domain;
    bool reference_is_spoilt; /* by the parting of its fma calls */
    double max_ulps;
    Mismatch mismatch;
    Mismatch form;        /* another way of calling gives neither the plain call's result nor the right one */
    Mismatch literal;     /* the same for literal operands, where no reference says that C defines the result */
    Mismatch rival_wrong; /* the CPU sides against a trusted rival */
    Mismatch explained;   /* a difference that is no fault */
    Explanation explained_by;
} CheckReport;
