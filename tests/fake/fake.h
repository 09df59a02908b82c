/* What the fake driver tells the fake CUPTI. */
#pragma once

#include <stdbool.h>

enum { SMS = 4 };

/* Whether FAKE_CUDA is this word. */
bool mode(const char *name);

/* Of the last loop: its trips, summed over warps, and one SM's cycles. */
extern double fake_warp_trips, fake_cycles;
