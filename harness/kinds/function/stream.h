/* In the worker: the operands that a function's timed loops meet. */
#pragma once

#include "device/driver.h"
#include "kinds/function/abi.h"
#include "kinds/function/loop.h"

/* WM_TIMED_ROWS rows of the variant's own operands, from which the loops that feed themselves start. */
GByteArray *starting_rows(Gpu *gpu, const OperationJob *job);

/* Uploads `rows` rows of the timed domain, a power of two, or as many as fit in `bytes`. It replaces the last
 * stream. Each call gets the next row, and all SMs start at the first. */
WmStream stream_new(Gpu *gpu, const OperationJob *job, const Loop *loop, gsize rows, gsize bytes);
