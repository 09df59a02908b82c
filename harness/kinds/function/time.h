/* What the main process and the worker agree on, to time a pure function. */
#pragma once

#include "kinds/function/audit.h"

typedef struct {
    Loop loop;
    Module module;
} LoopModule;

/* Of FUNCTION_TIMING_JOB, which gives FunctionTimings; of FUNCTION_LOOP_JOB, which has one throughput loop; and
 * of FUNCTION_LOOP_CHECK_JOB, which checks its throughput loops. */
typedef struct {
    OperationJob base; /* it has the checks only if they prepare or constrain the operands */
    bool quick, check_loops;
    bool may_fuse; /* so a loop that fails its check is only in doubt */
    guint throughputs, latencies;
    LoopModule throughput[1 + WM_MAX_OPERANDS], latency[WM_MAX_OPERANDS];
} FunctionTimingJob;
G_STATIC_ASSERT(MOST_CANDIDATES <= 1 + WM_MAX_OPERANDS);

typedef struct {
    guint fastest; /* among the throughput loops */
    bool doubtful_throughput[MOST_CANDIDATES], doubtful_latency[WM_MAX_OPERANDS];
    Timing throughput, latency[WM_MAX_OPERANDS];
} FunctionTimings;
