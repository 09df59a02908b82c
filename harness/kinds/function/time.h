/* What the main process and the worker agree on, to time a pure function. */
#pragma once

#include "kinds/function/audit.h"

typedef struct {
    Loop loop;
    Module module;
} LoopModule;

/* Of FUNCTION_TIMING_JOB, which gives FunctionTimings; and of FUNCTION_LOOP_JOB, which has one throughput loop. */
typedef struct {
    OperationJob base; /* it has the checks only if they prepare or constrain the operands */
    bool quick, check_loops;
    guint throughputs, latencies;
    LoopModule throughput[MOST_CANDIDATES], latency[WM_MAX_OPERANDS];
} FunctionTimingJob;

typedef struct {
    guint fastest; /* among the throughput loops */
    Timing throughput, latency[WM_MAX_OPERANDS];
} FunctionTimings;
