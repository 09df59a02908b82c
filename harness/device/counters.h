/* Hardware counters, in a pass of their own. Their failures are ERROR_MACHINE, and cost only the counters. */
#pragma once

#include "device/timed_kernel.h"

/* Chooses the harness's metrics that the chip has, and adds the user's. */
void counters_open(Gpu *gpu, char *const *extra);

/* Starts a session, which takes a fifth of a second, ahead of counters_collect. Nothing is counted until then.
 */
void counters_arm(Gpu *gpu, guint kernels);

/* Appends to `counts` a Count for each metric of each Job, which is launched as its LaunchPair says. */
void counters_collect(Gpu *gpu, const GPtrArray *kernels, const LaunchPair *launches, GArray *counts);

/* The metrics of a chip, or of the open device if `chip` is empty. */
char *counters_list(Gpu *gpu, const char *chip);
