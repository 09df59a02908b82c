/* The __device__ variables of a module, which the driver places when it loads it. */
#pragma once

#include "device/job.h"

/* 0 if it has none. */
gsize module_variable_bytes(const Module *module);
