/* Times a loop twice over: by CUDA events and by the SMs' own cycle counters. */
#pragma once

#include "gpu/launch.h"

typedef struct {
    guint trips;
    double cycles;
} Point;

/* Two brief launches of a pure function's throughput loop, which are enough to rank it among its rivals. */
typedef struct {
    Point early, later;
    double cycles_per_call;
} Sketch;

Sketch timing_sketch(Gpu *gpu, const Launch *launch, bool quick);

/* A pure function's throughput, from short launches if they pass every test, and otherwise from long ones.
 * `quick` shortens both, and eases their tests. */
Timing timing_throughput(Gpu *gpu, const Launch *launch, const Sketch *sketch, double clock_hz, bool quick);

/* The throughput of a memory operation, and the latency of either kind. */
Timing timing_contention(Gpu *gpu, const Launch *launch);
Timing timing_latency(Gpu *gpu, const Launch *launch, bool quick);

/* Runs the loop until the clock has risen from idle, and returns that clock, from launches long enough to
 * drown the events' jitter. */
double timing_clock(Gpu *gpu, const Launch *launch);
