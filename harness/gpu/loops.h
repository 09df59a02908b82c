/* Times one case: it picks the fastest of the rival throughput loops, and checks each loop that it reports. */
#pragma once

#include "gpu/driver.h"

/* `loops` are those of a JOB_TIME. A `clock_hz` of 0 is measured. */
Timings loops_time(Gpu *gpu, const GPtrArray *loops, double *clock_hz);
