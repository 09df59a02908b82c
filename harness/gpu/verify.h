/* Verification, in the worker. */
#pragma once

#include "gpu/launch.h"
#include "gpu/oracle.h"

void verify(Gpu *gpu, const Work *work, Verdict *verdict);

/* Its parts. A sweep covers a domain of at most 2^32 inputs: on the GPU, against the reference there or the
 * first variant, or, if the job is exhaustive, against the CPU. */
void verify_sweep(const Oracle *oracle);
void verify_accuracy(const Oracle *oracle, const GByteArray *samples);
void verify_contention(const Oracle *oracle);

/* Holds results of an approximate function that came by another way of calling against its bound. */
void verify_within_bound(Gpu *gpu, const Work *work, Verdict *verdict, Batch batch);

/* Queues stretches of at most `most` inputs, sized to be brief. Returns how many were done in time. */
typedef void (*Stretch)(gpointer context, wm_u32 first, wm_u32 count);
guint64 sweep_in_chunks(const Oracle *oracle, guint64 inputs, guint64 most, Stretch queue, gpointer context);
Grid sweep_grid(const Oracle *oracle, int image, const char *kernel, guint count);

/* The timed loop is separate machine code. This fails unless it arrives where the verified function does. */
void verify_loop(Gpu *gpu, const Work *work, const Launch *launch);

/* Whether the final memory, after `kernel` of the first image ran under contention, is what the CPU says. */
void verify_final_memory(const Oracle *oracle, const char *kernel);
