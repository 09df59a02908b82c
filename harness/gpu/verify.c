#include "gpu/verify.h"

#include "gpu/samples.h"

#include <string.h>

/* A stated result is certain, whatever the other rows are held against. */
static void judge_vectors(const Oracle *oracle, Batch batch) {
    const Job *job = &oracle->work->job;
    const guint8 *given = g_bytes_get_data(oracle->work->data, NULL);
    gsize in = row_size(oracle->types), out = result_size(oracle->types);
    for (gsize i = 0; i < job->vectors; i++) {
        Batch one = {given + i * in, batch.got + i * out, given + job->literals * in + i * out, 1, true,
                     batch.how};
        if (memcmp(one.rows, batch.rows + i * in, in) == 0)
            oracle_judge(oracle, one, &oracle->verdict->mismatch);
    }
}

static guint64 judge(const Oracle *oracle, Batch batch) {
    guint64 mismatches = oracle_judge(oracle, batch, &oracle->verdict->mismatch);
    judge_vectors(oracle, batch);
    return mismatches;
}

static void verify_in_place(const Oracle *oracle, const GByteArray *rows, Batch batch) {
    const Subject *subject = &oracle->work->job.subject;
    for (guint k = 0; k < subject->own.operands; k++) {
        if (!type_equal(&subject->own.operand[k], &subject->own.result))
            continue;
        g_autofree guint8 *got = oracle_run(oracle, 0, rows, k + 1);
        g_autofree char *how = g_strdup_printf("with the result stored over %s", subject->signature.name[k]);
        batch.got = got;
        batch.how = how;
        guint64 mismatches = judge(oracle, batch);
        oracle->verdict->mismatches = MAX(oracle->verdict->mismatches, mismatches);
    }
}

/* C leaves much undefined, such as a shift past the width, and there the folder and the hardware may differ.
 * So without a reference to say what is defined, a literal that differs is noted and not condemned. */
static void verify_literals(const Oracle *oracle) {
    Gpu *gpu = oracle->gpu;
    gsize count = oracle->work->job.literals, in = row_size(oracle->types), out = result_size(oracle->types);
    /* A whole warp evaluates each literal, which matters to an operation across lanes. */
    g_autoptr(GByteArray) rows = g_byte_array_new();
    for (gsize i = 0; i < count * WM_WARP; i++)
        g_byte_array_append(rows, (const guint8 *)g_bytes_get_data(oracle->work->data, NULL) + i / WM_WARP * in,
                            (guint)in);
    rows_constrain(gpu, oracle->work, 0, rows);
    g_autofree guint8 *expected =
                          oracle->reference ? oracle_expected(oracle, rows) : oracle_run(oracle, 0, rows, 0),
                      *got = g_malloc(count * out);
    for (gsize i = 1; i < count; i++) {
        memcpy(rows->data + i * in, rows->data + i * WM_WARP * in, in);
        memcpy(expected + i * out, expected + i * WM_WARP * out, out);
    }

    WmCheckArgs args = {.results = gpu_filled(gpu, BUFFER_RESULTS, count * out, POISON)};
    gpu_launch(gpu, (Grid){gpu_function(gpu, oracle->work, 0, "wm_literal"), 1, WM_WARP, 0}, &args);
    gpu_wait(gpu);
    gpu_download(gpu, got, BUFFER_RESULTS, count * out);
    Batch batch = {rows->data, got, expected, count, oracle->reference != NULL, "with literal operands"};
    const Subject *subject = &oracle->work->job.subject;
    /* The folder may compute an approximate function better than the hardware does. */
    if (subject->approximate)
        verify_within_bound(oracle->gpu, oracle->work, oracle->verdict, batch);
    else
        oracle_judge(oracle, batch,
                     oracle->reference && !subject->misfolded ? &oracle->verdict->mismatch
                                                              : &oracle->verdict->literal);
    if (!subject->misfolded)
        judge_vectors(oracle, batch);
}

static GByteArray *sample_rows(const Oracle *oracle) {
    const Job *job = &oracle->work->job;
    const GByteArray *hostile = samples_hostile(job);
    GByteArray *rows = g_byte_array_new();
    g_byte_array_append(rows, g_bytes_get_data(oracle->work->data, NULL),
                        job->literals * (guint)row_size(oracle->types));
    g_byte_array_append(rows, hostile->data, hostile->len);
    rows_constrain(oracle->gpu, oracle->work, 0, rows);
    return rows;
}

static void verify_samples(const Oracle *oracle, const GByteArray *rows) {
    g_autofree guint8 *got = oracle_run(oracle, 0, rows, 0), *expected = oracle_expected(oracle, rows);
    Batch batch = {rows->data, got, expected, rows->len / row_size(oracle->types), oracle->reference != NULL,
                   NULL};
    oracle->verdict->inputs = batch.count;
    oracle->verdict->mismatches = judge(oracle, batch);
    if (!oracle->types->is_memory) {
        verify_in_place(oracle, rows, batch);
        verify_literals(oracle);
    }
}

/* The error is measured on the plain call, so the other ways of calling are held against that. */
static void verify_approximate(const Oracle *oracle) {
    Oracle itself = *oracle;
    itself.reference = NULL;
    itself.has_first = false;
    g_autoptr(GByteArray) rows = sample_rows(oracle);
    verify_samples(&itself, rows);
    verify_accuracy(oracle, rows);
}

static void observe_out_of_range(const Oracle *oracle) {
    gsize count = oracle->work->job.out_of_range, size = count * row_size(oracle->types), end = 0;
    const guint8 *data = g_bytes_get_data(oracle->work->data, &end);
    g_autoptr(GByteArray) rows = g_byte_array_append(g_byte_array_new(), data + end - size, (guint)size);
    g_autofree guint8 *got = oracle_run(oracle, 0, rows, 0);
    memcpy(oracle->verdict->out_of_range, got, count * result_size(oracle->types));
}

void verify(Gpu *gpu, const Work *work, Verdict *verdict) {
    const Subject *subject = &work->job.subject;
    Oracle oracle = oracle_new(gpu, work, verdict);
    if (work->job.out_of_range)
        observe_out_of_range(&oracle);
    if (subject->approximate) {
        verify_approximate(&oracle);
        return;
    }
    /* Without contention each block has a table, with an address for each of its threads. */
    if (subject->max_addresses >= WM_BLOCK && !subject->collects && !work->job.contention_only) {
        g_autoptr(GByteArray) rows = sample_rows(&oracle);
        verify_samples(&oracle, rows);
    }
    if (oracle.types->is_memory)
        verify_contention(&oracle);
    else
        verify_sweep(&oracle);
}

static void queue_loop(Gpu *gpu, const Work *work, Launch launch, const char *kernel, guint blocks, guint trips,
                       CUdeviceptr sink) {
    launch.grid = (Grid){gpu_function(gpu, work, 0, kernel), blocks, launch.grid.threads, 0};
    launch.loop.sink = sink;
    launch_queue(gpu, &launch, trips, 0);
}

static bool same_words(const Job *job, const guint8 *a, const guint8 *b, gsize size) {
    if (memcmp(a, b, size) == 0)
        return true;
    WmField word = job->subject.own.result.field[0];
    if (!wm_is_floating(word.kind))
        word = (WmField){WM_UNSIGNED, 0, (wm_u16)job->loop.word_bytes};
    WmTolerance tolerance = job->loop.form == FORM_HELD ? job->subject.tolerance : (WmTolerance){0};
    for (gsize at = 0; at + word.size <= size; at += word.size)
        if (!wm_agrees(word, field_bits(word, a + at), field_bits(word, b + at), tolerance))
            return false;
    return true;
}

/* Fed-back values decay, products to zero and roundings to a fixed point, so the long loop alone might be
 * unable to fail. The short one is the same code for a few steps. */
void verify_loop(Gpu *gpu, const Work *work, const Launch *launch) {
    const Loop *loop = &work->job.loop;
    const Unroll unrolls[] = {loop->few, loop->many};
    /* What the loop leaves and what it should, for the short loop and then for the long. */
    gsize slot = WM_SLOT(loop_sink_bytes(loop, loop->many));
    CUdeviceptr sink = gpu_filled(gpu, BUFFER_RESULTS, 4 * slot, POISON);
    for (gsize many = 0; many <= 1; many++) {
        queue_loop(gpu, work, *launch, many ? "wm_long" : "wm_short", 1, 2, sink + 2 * many * slot);
        queue_loop(gpu, work, *launch, "wm_replay", unrolls[many].chains, 2 * unrolls[many].steps,
                   sink + (2 * many + 1) * slot);
    }
    gpu_wait(gpu);
    g_autofree guint8 *words = g_malloc(4 * slot);
    gpu_download(gpu, words, BUFFER_RESULTS, 4 * slot);
    for (gsize many = 0; many <= 1 && !gpu->error; many++)
        if (!same_words(&work->job, words + 2 * many * slot, words + (2 * many + 1) * slot,
                        loop_sink_bytes(loop, unrolls[many])))
            g_set_error(&gpu->error, WM_ERROR, ERROR_FAILED,
                        "after %u steps its timed loop holds other values than the verified function gives",
                        2 * unrolls[many].steps);
}
