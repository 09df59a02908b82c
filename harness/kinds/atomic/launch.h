/* Launches of wm::contend, in the worker. */
#pragma once

#include "device/timed_kernel.h"
#include "kinds/atomic/atomic.h"

typedef struct {
    Gpu *gpu;
    const Operation *operation;
    const Contention *contention;
    CUfunction function;
    const GByteArray *rows; /* give the values */
    bool roams;
} Contender;

/* The values of a timed loop. */
GByteArray *contention_rows(Gpu *gpu, const OperationJob *job);

guint most_threads(const Gpu *gpu, const Contention *contention);

/* Grows the threads from a block towards `most`, while a launch stays brief. */
guint contender_fit(const Contender *contender, guint most);

/* On a table of zeros. */
TimedKernel contender_kernel(const Contender *contender, guint threads, guint most_addresses);
