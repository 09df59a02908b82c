/* Turns an operation's audit, timings and counts into the figures of its result. */
#pragma once

#include "kinds/operation/loop_code.h"

/* All that is known of the loop that gave the throughput. */
typedef struct {
    const OperationAudit *audit;
    const Binary *binary;
    const LoopSize *size;
    const char *form;
    LoopCost audited_cost; /* if it was audited */
    const Timing *timing;  /* NULL if it was not timed, */
    const GArray *counts;  /* or not counted */
} ThroughputLoop;

/* Instructions that the counters saw for each call, the loop's own included; NaN if there were no counters. */
double throughput_executed(const ThroughputLoop *loop);

/* With the SASS of branch-free code, by over 1%. */
bool throughput_counts_disagree(const ThroughputLoop *loop);

/* From the SASS, or where that cannot tell, from the counters. */
LoopCost throughput_cost(const ThroughputLoop *loop);

/* The counters see what ran, so they can catch what the audit misread, or stand in for it. */
void throughput_judge_counts(const ThroughputLoop *loop, Conclusion *conclusion);

void record_throughput(Result *result, const ThroughputLoop *loop);

/* Of a loop whose threads each wait for one call after another. */
static inline double latency_cycles(const Timing *timing) { return cycles_per_call(timing) * timing->threads; }

/* The figure is the loop's cycles for each call, less `deducted`. */
void record_latency(Result *result, const Metric *metric, const char *form, const LoopSize *size,
                    const Timing *timing, double deducted);

/* What NVIDIA's documented rates say of the benchmark. */
void record_documented(Result *result, const Benchmark *benchmark);
