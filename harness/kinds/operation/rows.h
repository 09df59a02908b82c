/* Kernels that give a thread to each row of operands, in the worker. */
#pragma once

#include "device/driver.h"
#include "kinds/operation/abi.h"
#include "kinds/operation/operation.h"

static inline guint whole_blocks(gsize threads) { return (guint)((threads + WM_BLOCK - 1) / WM_BLOCK); }

/* Runs a kernel that takes WmCheckArgs, and returns `output_bytes` for each row. */
guint8 *rows_run(Gpu *gpu, CUfunction function, const GByteArray *rows, gsize row_bytes, guint form,
                 gsize output_bytes);

/* Applies the benchmark's WM_CONSTRAIN step. */
void rows_constrain(Gpu *gpu, const OperationJob *job, GByteArray *rows);

/* The job's timed rows, after that step. */
GByteArray *rows_timed(Gpu *gpu, const OperationJob *job);

/* Each row once for every lane of a warp. */
GByteArray *rows_for_warps(const guint8 *rows, gsize size, gsize row_bytes);
