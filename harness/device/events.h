/* Counters on Kepler to Pascal, which have only CUPTI's Event API. Its failures are ERROR_MACHINE. */
#pragma once

#include "device/timed_kernel.h"

bool events_serve(const DeviceInfo *device);

/* As counters_open and counters_collect, with event names for metrics. */
void events_open(Gpu *gpu, char *const *extra);
void events_collect(Gpu *gpu, const GPtrArray *kernels, const LaunchPair *launches, GArray *counts);
