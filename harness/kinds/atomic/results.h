/* An atomic's launch parameters, and how its results are read. */
#pragma once

#include "model/result.h"

/* Indexes ATOMIC_RESULTS.params. */
typedef enum {
    ATOMIC_SPACE,
    ATOMIC_RESULT,
    ATOMIC_LATENCY,
    ATOMIC_KEYS,
    ATOMIC_ORDER,
    ATOMIC_THREADS,
    ATOMIC_SMS,
    ATOMIC_STRIDE,
    ATOMIC_LANES,
    ATOMIC_ADDRESSES
} AtomicParam;

extern const ResultKind ATOMIC_RESULTS;
