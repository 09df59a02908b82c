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
    bool constrained;
} Subject;

/* Where a memory operation's threads go. */
typedef struct {
    guint addresses, stride_bytes;
    guint threads; /* 0 for as many as fill the GPU, or fewer if a launch would take long */
    bool shared, result_used;
} Contention;
