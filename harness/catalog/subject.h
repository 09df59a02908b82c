/* Plain records of what is measured, which cross to the GPU worker as they are. */
#pragma once

#include "values/domain.h"
#include "warpmark_reference.h"

typedef struct {
    Signature signature; /* as the benchmark states it */
    WmSignature own;     /* the function's own, between its prepare and finish steps */
    Domain domain, timed_domain;
    WmTolerance tolerance;
    guint fixed; /* a bit for each operand that a timed loop leaves alone */
    guint ops_per_call, max_addresses;
    bool prepared, constrained, has_gpu_reference;
    bool misfolded;              /* some compiler is known to get it wrong for literal operands */
    bool approximate, has_bound; /* it has a WM_EXACT_VALUE, and a WM_BOUND in place of a tolerance */
    bool has_steps, collects;    /* a memory operation with any block-wide step, and with WM_COLLECT */
} Subject;

/* Where a memory operation's threads go. */
typedef struct {
    WmSpread spread; /* 0 addresses stand for one to each run of lanes */
    guint stride_bytes;
    guint threads;                   /* 0 for as many as fill the GPU; fewer run if a launch would take long */
    guint sms;                       /* if not 0, one block on each of so many SMs */
    guint shared, result_used, wait; /* truth values, and the WmWait of the latency loop */
} Contention;
