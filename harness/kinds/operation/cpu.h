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

void cpu_call(const CpuReference *cpu, const guint8 *row, guint8 *result);

/* A result for each row, computed on every core. */
guint8 *cpu_results(const CpuReference *cpu, const GByteArray *rows);
