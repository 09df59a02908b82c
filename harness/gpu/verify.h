/* Verification, in the worker. */
#pragma once

#include "gpu/launch.h"
#include "gpu/oracle.h"

void verify(Gpu *gpu, const Work *work, Verdict *verdict);

/* Its parts. A sweep covers a domain of at most 2^32 inputs: on the GPU against the first variant, or, if the
 * job is exhaustive, against the CPU. */
void verify_sweep(const Oracle *oracle);
void verify_contention(const Oracle *oracle);

/* The timed loop is separate machine code. This fails unless it arrives where the verified function does. */
void verify_loop(Gpu *gpu, const Work *work, const Launch *launch);

/* Whether the final memory, after `kernel` of the first image ran under contention, is what the CPU says. */
void verify_final_memory(const Oracle *oracle, const char *kernel);
