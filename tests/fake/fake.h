/* What the parts of the fake library tell each other. */
#pragma once

#include "warpmark/abi.h"

#include <stdbool.h>

enum { SMS = 4 };

/* Whether FAKE_CUDA is this word. */
bool mode(const char *name);

typedef struct {
    const char *kernel, *trouble;
    unsigned blocks, threads, shared_bytes;
    const void *arguments;
    unsigned module; /* counts the loads before its own */
} Launch;

/* `has_races` says that the kernel's module holds the checks of a memory operation. */
void fake_launch(Launch launch, bool has_races);

extern wm_u64 fake_now; /* in cycles */

/* Of the last loop: its trips, summed over warps, and one SM's cycles. */
extern double fake_warp_trips, fake_cycles;
