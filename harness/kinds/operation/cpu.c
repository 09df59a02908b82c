#include "kinds/operation/cpu.h"

#include "base/library.h"

#include <string.h>

enum { SLICE = 2048 };

CpuReference cpu_reference(Gpu *gpu, const OperationJob *job) {
    CpuReference cpu = {NULL, &job->operation.signature.types, &job->params};
    if (*job->reference_function && !gpu->error &&
        !library_load(job->reference_library,
                      (Symbol[]){{job->reference_function, (void **)&cpu.function, false}, {0}}, NULL))
        gpu_fail(gpu, ERROR_INPUT, "the CPU reference has no function %s", job->reference_function);
    return cpu;
}

/* The function may take fewer arguments than it is given, which every calling convention on Linux allows. The
 * copies give it the alignment that its types may need. */
void cpu_call(const CpuReference *cpu, const guint8 *row, guint8 *result) {
    Value operands[WM_MAX_OPERANDS], value;
    const guint8 *argument[WM_MAX_OPERANDS + 1] = {0};
    for (guint i = 0; i < cpu->types->operands; i++) {
        gsize size = WM_SLOT((gsize)cpu->types->operand[i].size);
        argument[i] = memcpy(operands[i].bytes, row, size);
        row += size;
    }
    argument[cpu->types->operands] = (const guint8 *)cpu->params;
    memset(value.bytes, 0, result_size(cpu->types));
    cpu->function(value.bytes, argument[0], argument[1], argument[2], argument[3], argument[4]);
    memcpy(result, value.bytes, result_size(cpu->types));
}

typedef struct {
    const CpuReference *cpu;
    const GByteArray *rows;
    guint8 *results;
} ReferenceWork;

static void compute_slice(guint slice, gpointer context) {
    const ReferenceWork *all = context;
    gsize in = row_size(all->cpu->types), out = result_size(all->cpu->types);
    for (gsize i = (gsize)slice * SLICE; i < MIN((slice + 1UL) * SLICE, all->rows->len / in); i++)
        cpu_call(all->cpu, all->rows->data + i * in, all->results + i * out);
}

guint8 *cpu_results(const CpuReference *cpu, const GByteArray *rows) {
    gsize count = rows->len / row_size(cpu->types);
    ReferenceWork all = {cpu, rows, g_malloc(count * result_size(cpu->types))};
    parallel_for((guint)((count + SLICE - 1) / SLICE), compute_slice, &all);
    return all.results;
}

/* On ordinary operands a sum cancels exactly only by design. */
bool cpu_loses_errors(const CpuReference *cpu, const OperationJob *job, const GByteArray *rows) {
    _Atomic unsigned long *cancellations = NULL;
    if (!cpu->function ||
        !library_load(job->reference_library,
                      (Symbol[]){{"wm_cancellations", (void **)&cancellations, true}, {0}}, NULL) ||
        !cancellations)
        return false;
    *cancellations = 0;
    g_free(cpu_results(cpu, rows));
    return *cancellations > rows->len / row_size(cpu->types) / 4;
}
