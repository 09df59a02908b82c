/* A timed kernel, ready to run for any number of trips. */
#pragma once

#include "gpu/driver.h"

typedef struct {
    Grid grid;
    bool is_memory;
    guint period;          /* trips after which it repeats itself */
    double calls_per_trip; /* by all threads */
    WmLoopArgs loop;
    WmMemoryArgs memory;
} Launch;

/* The kernel of a JOB_LOOP. `threads` is for a memory operation, and 0 there to choose them. */
Launch launch_timed(Gpu *gpu, const Work *work, guint threads);

/* A kernel of wm::contend, on a table of zeros, with values from `rows`. */
Launch launch_contention(Gpu *gpu, CUfunction function, const Job *job, const GByteArray *rows, guint threads,
                         guint most_addresses);

guint launch_most_threads(const Gpu *gpu, const Contention *contention);

/* Grows a memory operation's threads from a block towards `most`, while a launch stays brief. */
guint launch_fit(Gpu *gpu, CUfunction function, const Job *job, const GByteArray *rows, guint most);

/* The operands of a timed loop. The work's checks, if it is constrained, lie in `image`. */
GByteArray *launch_rows(Gpu *gpu, const Work *work, int image);

gsize launch_warps(const Launch *launch);

/* Each warp leaves a WmStamp, in run number `slot` of BUFFER_STAMPS. */
void launch_queue(Gpu *gpu, const Launch *launch, guint trips, guint slot);
