#include "kinds/function/check.h"

#include <string.h>

static void check_in_place(const FunctionCheck *check, const GByteArray *rows, const guint8 *expected) {
    const Oracle *oracle = &check->oracle;
    const Operation *operation = &oracle->job->operation;
    for (guint k = 0; k < operation->own.operands; k++) {
        if (!type_equal(&operation->own.operand[k], &operation->own.result))
            continue;
        g_autofree guint8 *got = oracle_run(oracle, &oracle->job->checks, rows, k + 1);
        g_autofree char *how = g_strdup_printf("with the result stored over %s", operation->signature.name[k]);
        ResultBatch batch = {rows->data, got, expected, rows->len / row_size(oracle->types), oracle->reference != NULL, how};
        guint64 mismatches = oracle_judge(oracle, batch, &oracle->report->mismatch);
        oracle->report->mismatches = MAX(oracle->report->mismatches, mismatches);
        oracle_judge_vectors(oracle, &check->job->check, batch);
    }
}

/* C leaves much undefined, such as a shift past the width, and there the folder and the hardware may differ.
 * So without a reference to say what is defined, a literal that differs is noted and not condemned. */
static void check_literals(const FunctionCheck *check) {
    const Oracle *oracle = &check->oracle;
    const Attachment *literals = &check->job->check.literals;
    Gpu *gpu = oracle->gpu;
    gsize in = row_size(oracle->types), count = literals->size / in, out = result_size(oracle->types);
    /* A whole warp evaluates each literal, which matters to an operation across lanes. */
    g_autoptr(GByteArray) rows = g_byte_array_new();
    for (gsize i = 0; i < count * WM_WARP; i++)
        g_byte_array_append(rows, literals->data + i / WM_WARP * in,
                            (guint)in);
    rows_constrain(gpu, oracle->job, rows);
    g_autofree guint8 *expected =
                          oracle->reference ? oracle_expected(oracle, rows) : oracle_run(oracle, &oracle->job->checks, rows, 0),
                      *got = g_malloc(count * out);
    for (gsize i = 1; i < count; i++) {
        memcpy(rows->data + i * in, rows->data + i * WM_WARP * in, in);
        memcpy(expected + i * out, expected + i * WM_WARP * out, out);
    }

    WmCheckArgs args = {.results = gpu_filled(gpu, BUFFER_RESULTS, count * out, POISON)};
    gpu_launch(gpu, (Grid){gpu_function(gpu, &oracle->job->checks, WM_LITERAL_KERNEL), 1, WM_WARP, 0}, &args);
    gpu_wait(gpu);
    gpu_download(gpu, got, BUFFER_RESULTS, count * out);
    ResultBatch batch = {rows->data, got, expected, count, oracle->reference != NULL, "with literal operands"};
    bool misfolded = check->job->misfolded;
    if (check->judge_literals)
        check->judge_literals(check, batch);
    else
        oracle_judge(oracle, batch, oracle->reference && !misfolded ? &oracle->report->mismatch : &check->report->literal);
    if (!misfolded)
        oracle_judge_vectors(oracle, &check->job->check, batch);
}

void check_calls(const FunctionCheck *check, const GByteArray *rows) {
    g_autofree guint8 *expected = check_plain_call(&check->oracle, &check->job->check, rows);
    check_in_place(check, rows, expected);
    check_literals(check);
}

FunctionCheck function_check_begin(Gpu *gpu, const FunctionCheckJob *job, FunctionReport *report) {
    FunctionCheck check = {oracle_new(gpu, &job->check.base, &job->check.first, &report->check), job, report};
    if (job->out_of_range.size) {
        const WmSignature *types = check.oracle.types;
        g_autoptr(GByteArray) rows = g_byte_array_append(g_byte_array_new(), job->out_of_range.data, (guint)job->out_of_range.size);
        g_autofree guint8 *got = oracle_run(&check.oracle, &job->check.base.checks, rows, 0);
        memcpy(report->out_of_range, got, rows->len / row_size(types) * result_size(types));
    }
    return check;
}

static GBytes *check_function(Gpu *gpu, const Job *job) {
    FunctionReport report = {0};
    FunctionCheck check = function_check_begin(gpu, PAYLOAD(FunctionCheckJob, job), &report);
    g_autoptr(GByteArray) rows = sample_rows(gpu, &check.job->check);
    check_calls(&check, rows);
    check_sweep(&check);
    return g_bytes_new(&report, sizeof report);
}

const JobType FUNCTION_CHECK_JOB = {"verify a function", sizeof(FunctionCheckJob), true, check_function};
