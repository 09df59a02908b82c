/* A benchmark's CPU reference, in the worker. */
#pragma once

#include "device/driver.h"
#include "kinds/operation/operation.h"

typedef struct {
    /* NULL if there is none. */
    void (*function)(guint8 *, const guint8 *, const guint8 *, const guint8 *, const guint8 *, const guint8 *);
    const WmSignature *types;
    const WmParams *params;
} CpuReference;

CpuReference cpu_reference(Gpu *gpu, const OperationJob *job);

/* Whether a reference that was built with its fma calls parted has lost a rounding error by that, on ordinary
 * rows. */
bool cpu_loses_errors(const CpuReference *cpu, const OperationJob *job, const GByteArray *rows);

void cpu_call(const CpuReference *cpu, const guint8 *row, guint8 *result);

/* A result for each row, computed on every core. */
guint8 *cpu_results(const CpuReference *cpu, const GByteArray *rows);
