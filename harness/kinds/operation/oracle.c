#include "kinds/operation/oracle.h"

#include "base/library.h"
#include "kinds/operation/samples.h"

#include <math.h>
#include <string.h>

enum { SLICE = 2048 };

Oracle oracle_new(Gpu *gpu, const OperationJob *job, const Module *first, CheckReport *report) {
    Oracle oracle = {gpu, job, &job->operation.signature.types, NULL, first && *first->key ? first : NULL, report};
    if (*job->reference_function && !gpu->error &&
        !library_load(job->reference_library,
                      (Symbol[]){{job->reference_function, (void **)&oracle.reference, false}, {0}}, NULL))
        g_set_error(&gpu->error, WM_ERROR, ERROR_INPUT, "the CPU reference has no function %s",
                    job->reference_function);
    return oracle;
}

/* The function may take fewer arguments than it is given, which every calling convention on Linux allows. The
 * copies give it the alignment that its types may need. */
void oracle_reference(const Oracle *oracle, const guint8 *row, guint8 *result) {
    Value operands[WM_MAX_OPERANDS], value;
    const void *argument[WM_MAX_OPERANDS + 1] = {0};
    for (guint i = 0; i < oracle->types->operands; i++)
        argument[i] = memcpy(operands[i].bytes, row + row_offset(oracle->types, i),
                             WM_SLOT((gsize)oracle->types->operand[i].size));
    argument[oracle->types->operands] = &oracle->job->params;
    memset(value.bytes, 0, result_size(oracle->types));
    oracle->reference(value.bytes, argument[0], argument[1], argument[2], argument[3], argument[4]);
    memcpy(result, value.bytes, result_size(oracle->types));
}

void rows_launch(Gpu *gpu, CUfunction function, const GByteArray *rows, gsize row_bytes, guint form,
                 BufferId output, gsize output_bytes) {
    gsize count = rows->len / row_bytes, padded = (count + WM_BLOCK - 1) / WM_BLOCK * WM_BLOCK;
    /* Spare threads repeat the last row: anything else might lie outside the domain, and never end. */
    g_autofree guint8 *copy = padded > count ? g_malloc(padded * row_bytes) : NULL;
    for (gsize i = 0; copy && i < padded; i++)
        memcpy(copy + i * row_bytes, rows->data + MIN(i, count - 1) * row_bytes, row_bytes);
    WmCheckArgs args = {gpu_upload(gpu, BUFFER_ROWS, copy ? copy : rows->data, padded * row_bytes),
                        gpu_filled(gpu, output, padded * output_bytes, POISON),
                        gpu_buffer(gpu, BUFFER_TABLE, padded * sizeof(wm_u64)), form, 1};
    gpu_launch(gpu, (Grid){function, (guint)(padded / WM_BLOCK), WM_BLOCK, WM_BLOCK * sizeof(wm_u64)}, &args);
    gpu_wait(gpu);
}

void rows_constrain(Gpu *gpu, const OperationJob *job, GByteArray *rows) {
    gsize size = row_size(&job->operation.signature.types);
    if (!job->operation.constrained)
        return;
    rows_launch(gpu, gpu_function(gpu, &job->checks, WM_CONSTRAIN_KERNEL), rows, size, 0, BUFFER_RESULTS, size);
    gpu_download(gpu, rows->data, BUFFER_RESULTS, rows->len);
}

guint8 *oracle_run(const Oracle *oracle, const Module *module, const GByteArray *rows, guint form) {
    gsize size = rows->len / row_size(oracle->types) * result_size(oracle->types);
    guint8 *results = g_malloc(size);
    rows_launch(oracle->gpu, gpu_function(oracle->gpu, module, WM_CHECK_KERNEL), rows,
                row_size(oracle->types), form, BUFFER_RESULTS, result_size(oracle->types));
    gpu_download(oracle->gpu, results, BUFFER_RESULTS, size);
    return results;
}

typedef struct {
    const Oracle *oracle;
    const GByteArray *rows;
    guint8 *results;
} ReferenceWork;

static void reference_slice(guint slice, gpointer context) {
    const ReferenceWork *all = context;
    gsize in = row_size(all->oracle->types), out = result_size(all->oracle->types);
    for (gsize i = (gsize)slice * SLICE; i < MIN((slice + 1UL) * SLICE, all->rows->len / in); i++)
        oracle_reference(all->oracle, all->rows->data + i * in, all->results + i * out);
}

guint8 *oracle_expected(const Oracle *oracle, const GByteArray *rows) {
    if (!oracle->reference || oracle->gpu->error)
        return oracle_run(oracle, oracle->first ? oracle->first : &oracle->job->checks, rows, 0);
    gsize count = rows->len / row_size(oracle->types);
    ReferenceWork slices = {oracle, rows, g_malloc(count * result_size(oracle->types))};
    parallel_for((guint)((count + SLICE - 1) / SLICE), reference_slice, &slices);
    return slices.results;
}

void oracle_keep(const Oracle *oracle, ResultBatch one, Mismatch *mismatch) {
    guint complexity = row_complexity(oracle->types, one.rows);
    if (mismatch->found &&
        (one.certain == mismatch->certain ? complexity >= mismatch->complexity : !one.certain))
        return;
    g_autofree char *input = row_format(&oracle->job->operation.signature, one.rows);
    g_autofree char *got = value_format(&oracle->types->result, one.got),
                    *expected = value_format(&oracle->types->result, one.expected);
    *mismatch = (Mismatch){.found = true, .certain = one.certain, .complexity = complexity};
    COPY_TEXT(mismatch->how, one.how ? one.how : "");
    memcpy(mismatch->row, one.rows, row_size(oracle->types));
    memcpy(mismatch->right, one.expected, result_size(oracle->types));
    COPY_TEXT(mismatch->input, input);
    bool written = false;
    for (gsize i = 0; i < result_size(oracle->types); i++)
        written |= one.got[i] != POISON;
    COPY_TEXT(mismatch->got,
              written || g_strcmp0(one.how, "with literal operands") != 0 ? got : "no value (the result is undefined)");
    COPY_TEXT(mismatch->expected, expected);
}

guint64 oracle_judge(const Oracle *oracle, ResultBatch batch, Mismatch *mismatch) {
    const WmType *type = &oracle->types->result;
    gsize in = row_size(oracle->types), out = result_size(oracle->types);
    guint64 mismatches = 0;
    for (; batch.count > 0; batch.count--, batch.rows += in, batch.got += out, batch.expected += out) {
        if (memcmp(batch.got, batch.expected, out) == 0)
            continue;
        if (mismatch == &oracle->report->mismatch)
            oracle->report->max_ulps =
                fmax(oracle->report->max_ulps, value_ulps(type, batch.got, batch.expected));
        if (value_agrees(type, batch.got, batch.expected, oracle->job->operation.tolerance))
            continue;
        mismatches++;
        oracle_keep(oracle, batch, mismatch);
    }
    return mismatches;
}

/* A stated result is certain, whatever the other rows are held against. */
void oracle_judge_vectors(const Oracle *oracle, const CheckJob *job, ResultBatch batch) {
    gsize in = row_size(oracle->types), out = result_size(oracle->types);
    for (gsize i = 0; i < job->vector_results.size / out; i++) {
        ResultBatch one = {job->literals.data + i * in, batch.got + i * out, job->vector_results.data + i * out, 1, true, batch.how};
        if (memcmp(one.rows, batch.rows + i * in, in) == 0)
            oracle_judge(oracle, one, &oracle->report->mismatch);
    }
}

GByteArray *sample_rows(Gpu *gpu, const CheckJob *job) {
    const GByteArray *hostile = samples_hostile(&job->base);
    GByteArray *rows = g_byte_array_append(g_byte_array_new(), job->literals.data, (guint)job->literals.size);
    g_byte_array_append(rows, hostile->data, hostile->len);
    rows_constrain(gpu, &job->base, rows);
    return rows;
}

guint8 *check_plain_call(const Oracle *oracle, const CheckJob *job, const GByteArray *rows) {
    g_autofree guint8 *got = oracle_run(oracle, &job->base.checks, rows, 0);
    guint8 *expected = oracle_expected(oracle, rows);
    ResultBatch batch = {rows->data, got, expected, rows->len / row_size(oracle->types), oracle->reference != NULL, NULL};
    oracle->report->inputs = batch.count;
    oracle->report->mismatches = oracle_judge(oracle, batch, &oracle->report->mismatch);
    oracle_judge_vectors(oracle, job, batch);
    return expected;
}
