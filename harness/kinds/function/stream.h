/* In the worker: the operands that a function's timed loops meet. */
#pragma once

#include "device/driver.h"
#include "kinds/function/abi.h"
#include "kinds/function/loop.h"

/* WM_TIMED_ROWS rows of the variant's own operands, from which the loops that feed themselves start. */
GByteArray *starting_rows(Gpu *gpu, const OperationJob *job);

/* Uploads `rows` rows of the timed domain, a power of two, or as many as fit in `bytes`. All SMs get the same,
 * and each call the next. It replaces the last stream. */
WmStream stream_new(Gpu *gpu, const OperationJob *job, const Loop *loop, gsize rows, gsize bytes);

/* A row then passes through each step of a trip in turn, so most loads hit in L1. */
void stream_slide(WmStream *stream, const Loop *loop);

/* Gives each SM rows of its own. */
void stream_part(WmStream *stream, const Gpu *gpu);
