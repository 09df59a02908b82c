/* Times a loop twice over: by CUDA events and by the SMs' own cycle counters. */
#pragma once

#include "gpu/launch.h"

/* `quick` shortens the launches of a pure function. */
void timing_take(Gpu *gpu, const Launch *launch, bool latency, bool quick, Timing *timing);

/* Runs the loop until the clock has risen from idle, and returns that clock, from launches long enough to
 * drown the events' jitter. */
double timing_clock(Gpu *gpu, const Launch *launch);
