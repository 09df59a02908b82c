#include "gpu/verify.h"

#include <string.h>

enum { SWEEP_BYTES = 256 << 20, CPU_CHUNK = 1 << 22, ROW_SLICE = 1 << 16 };

/* A launch should be brief, for the sake of a display on the same card. */
static const double LAUNCH_SECONDS = 0.005;

typedef struct {
    const Oracle *oracle;
    WmSweepArgs args;
    guint64 inputs;
    GByteArray *rows;
} Sweep;

static void launch(Sweep *sweep, int image, bool compare) {
    Gpu *gpu = sweep->oracle->gpu;
    guint blocks =
        MIN((guint)(gpu->info.sms * gpu->info.threads_per_sm), sweep->args.count + WM_BLOCK - 1) / WM_BLOCK;
    sweep->args.compare = compare;
    gpu_launch(gpu, (Grid){gpu_function(gpu, sweep->oracle->work, image, "wm_sweep"), blocks, WM_BLOCK, 0},
               &sweep->args);
}

static void fill_slice(guint slice, gpointer context) {
    const Sweep *sweep = context;
    gsize size = row_size(sweep->oracle->types);
    for (gsize i = (gsize)slice * ROW_SLICE; i < MIN((slice + 1UL) * ROW_SLICE, sweep->args.count); i++)
        domain_sweep_row(&sweep->args, sweep->oracle->types, sweep->args.first + (wm_u32)i,
                         sweep->rows->data + i * size);
}

static void make_rows(Sweep *sweep, guint64 first, guint64 count) {
    sweep->args.first = (wm_u32)first;
    sweep->args.count = (wm_u32)count;
    g_byte_array_set_size(sweep->rows, (guint)(count * row_size(sweep->oracle->types)));
    parallel_for((guint)((count + ROW_SLICE - 1) / ROW_SLICE), fill_slice, sweep);
    rows_constrain(sweep->oracle->gpu, sweep->oracle->work, 0, sweep->rows);
}

/* The GPU says only that two variants disagree. The CPU, if there is a reference, says which is wrong. */
static void confirm(Sweep *sweep, wm_u32 index) {
    const Oracle *oracle = sweep->oracle;
    Value result[2] = {0};
    make_rows(sweep, index, 1);
    for (int image = 0; image < 2; image++) {
        launch(sweep, image, false);
        gpu_download(oracle->gpu, result[image].bytes, BUFFER_OPERANDS, oracle->types->result.size);
    }
    Value expected = result[1];
    if (oracle->reference)
        oracle_reference(oracle, sweep->rows->data, expected.bytes);
    Batch batch = {sweep->rows->data, result[0].bytes, expected.bytes, 1, oracle->reference != NULL, NULL};
    oracle_judge(oracle, batch, &oracle->verdict->mismatch);
    batch.got = result[1].bytes;
    oracle_judge(oracle, batch, &oracle->verdict->other_wrong);
}

static void sweep_on_gpu(Sweep *sweep) {
    Gpu *gpu = sweep->oracle->gpu;
    Verdict *verdict = sweep->oracle->verdict;
    const Job *job = &sweep->oracle->work->job;
    guint64 most = MIN(sweep->inputs, SWEEP_BYTES / sweep->oracle->types->result.size), chunk = 1 << 20;
    WmSweepTally tally = {.simplest = G_MAXUINT64};
    sweep->args.tolerance = job->subject.tolerance;
    sweep->args.tally = gpu_upload(gpu, BUFFER_TALLY, &tally, sizeof tally);
    sweep->args.expected = gpu_buffer(gpu, BUFFER_OPERANDS, most * sweep->oracle->types->result.size);

    /* A slow function is swept only as far as half its time limit allows. */
    gint64 deadline = g_get_monotonic_time() + (gint64)(job->timeout_seconds / 2 * G_USEC_PER_SEC);
    while (verdict->swept < sweep->inputs && !gpu->error && g_get_monotonic_time() < deadline) {
        gint64 started = g_get_monotonic_time();
        sweep->args.first = (wm_u32)verdict->swept;
        sweep->args.count = (wm_u32)MIN(MIN(chunk, most), sweep->inputs - verdict->swept);
        launch(sweep, 1, false);
        launch(sweep, 0, true);
        gpu_wait(gpu);
        gpu_still_busy(gpu);
        verdict->swept += sweep->args.count;
        bool brief = (double)(g_get_monotonic_time() - started) < LAUNCH_SECONDS * G_USEC_PER_SEC;
        chunk = brief ? MIN(2 * chunk, most) : MAX(chunk / 2, 1 << 16);
    }
    gpu_download(gpu, &tally, BUFFER_TALLY, sizeof tally);
    verdict->swept_mismatches = tally.mismatches;
    verdict->whole_domain = verdict->swept == sweep->inputs;
    if (tally.mismatches)
        confirm(sweep, (wm_u32)tally.simplest);
    if (tally.worst)
        confirm(sweep, (wm_u32)tally.worst);
}

static void sweep_on_cpu(Sweep *sweep) {
    const Oracle *oracle = sweep->oracle;
    Verdict *verdict = oracle->verdict;
    verdict->inputs = verdict->mismatches = 0;
    while (verdict->inputs < sweep->inputs && !oracle->gpu->error) {
        make_rows(sweep, verdict->inputs, MIN(CPU_CHUNK, sweep->inputs - verdict->inputs));
        g_autofree guint8 *got = oracle_run(oracle, 0, sweep->rows, 0),
                          *expected = oracle_expected(oracle, sweep->rows);
        verdict->mismatches +=
            oracle_judge(oracle, (Batch){sweep->rows->data, got, expected, sweep->args.count, true, NULL},
                         &verdict->mismatch);
        verdict->inputs += sweep->args.count;
        gpu_still_busy(oracle->gpu);
    }
    verdict->whole_domain = true;
}

void verify_sweep(const Oracle *oracle) {
    const Job *job = &oracle->work->job;
    g_autoptr(GByteArray) rows = g_byte_array_new();
    Sweep sweep = {.oracle = oracle, .rows = rows};
    sweep.inputs = domain_sweep(&job->subject.domain, oracle->types, &sweep.args);
    if (sweep.inputs && job->exhaustive && oracle->reference)
        sweep_on_cpu(&sweep);
    else if (sweep.inputs && oracle->has_first)
        sweep_on_gpu(&sweep);
}
