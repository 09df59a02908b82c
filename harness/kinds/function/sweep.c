#include "kinds/function/check.h"

#include <string.h>

enum { SWEEP_BYTES = 256 << 20, CPU_BYTES = 64 << 20, ROW_SLICE = 1 << 16 };

/* A launch should be brief, for the sake of a display on the same card. */
static const double LAUNCH_SECONDS = 0.005;

typedef struct {
    const FunctionCheck *check;
    const Oracle *oracle;
    WmSweepArgs args;
    guint64 inputs;
    GByteArray *rows;
} Sweep;

typedef enum { OWN, JUDGE } Side;

Grid sweep_grid(const Oracle *oracle, const Module *module, const char *kernel, guint count) {
    Gpu *gpu = oracle->gpu;
    guint threads = MIN((guint)(gpu->info.sms * gpu->info.threads_per_sm), count + WM_BLOCK - 1);
    return (Grid){gpu_function(gpu, module, kernel), threads / WM_BLOCK, WM_BLOCK, 0};
}

/* A slow function is swept only as far as half its time limit allows. */
guint64 sweep_in_chunks(const Oracle *oracle, guint64 inputs, guint64 most, Stretch queue, gpointer context) {
    gint64 deadline = g_get_monotonic_time() + (gint64)(oracle->job->timeout_seconds / 2 * G_USEC_PER_SEC);
    guint64 done = 0;
    for (guint64 chunk = 1 << 20; done < inputs && !oracle->gpu->error && g_get_monotonic_time() < deadline;) {
        gint64 started = g_get_monotonic_time();
        guint64 count = MIN(MIN(chunk, most), inputs - done);
        queue(context, (wm_u32)done, (wm_u32)count);
        gpu_wait(oracle->gpu);
        gpu_still_busy(oracle->gpu);
        done += count;
        bool brief = (double)(g_get_monotonic_time() - started) < LAUNCH_SECONDS * G_USEC_PER_SEC;
        chunk = brief ? MIN(2 * chunk, most) : MAX(chunk / 2, 1 << 16);
    }
    return done;
}

static void launch(Sweep *sweep, Side side, bool compare) {
    const Oracle *oracle = sweep->oracle;
    bool referenced = side == JUDGE && sweep->check->job->has_gpu_reference;
    sweep->args.compare = compare;
    gpu_launch(oracle->gpu,
               sweep_grid(oracle, side == JUDGE && !referenced ? oracle->first : &oracle->job->checks, referenced ? WM_SWEEP_REFERENCE_KERNEL : WM_SWEEP_KERNEL,
                          sweep->args.count),
               &sweep->args);
}

static void fill_slice(guint slice, gpointer context) {
    const Sweep *sweep = context;
    gsize size = row_size(sweep->oracle->types);
    for (gsize i = (gsize)slice * ROW_SLICE; i < MIN((slice + 1UL) * ROW_SLICE, sweep->args.count); i++)
        domain_sweep_row(&sweep->args.ranges, sweep->oracle->types, sweep->args.first + (wm_u32)i,
                         sweep->rows->data + i * size);
}

static void make_rows(Sweep *sweep, guint64 first, guint64 count) {
    sweep->args.first = (wm_u32)first;
    sweep->args.count = (wm_u32)count;
    g_byte_array_set_size(sweep->rows, (guint)(count * row_size(sweep->oracle->types)));
    parallel_for((guint)((count + ROW_SLICE - 1) / ROW_SLICE), fill_slice, sweep);
    rows_constrain(sweep->oracle->gpu, sweep->oracle->job, sweep->rows);
}

/* The GPU says only that the two sides disagree. The CPU, if there is a reference, says which is wrong. */
static void confirm(Sweep *sweep, wm_u32 index) {
    const Oracle *oracle = sweep->oracle;
    Value result[2] = {0};
    make_rows(sweep, index, 1);
    for (Side side = OWN; side <= JUDGE; side++) {
        launch(sweep, side, false);
        gpu_download(oracle->gpu, result[side].bytes, BUFFER_OPERANDS, oracle->types->result.size);
    }
    Value expected = result[JUDGE];
    if (oracle->reference)
        oracle_reference(oracle, sweep->rows->data, expected.bytes);
    ResultBatch batch = {sweep->rows->data, result[OWN].bytes, expected.bytes, 1, oracle->reference != NULL, NULL};
    oracle_judge(oracle, batch, &oracle->report->mismatch);
    batch.got = result[JUDGE].bytes;
    oracle_judge(oracle, batch, &sweep->check->report->other_wrong);
}

static void compare_stretch(gpointer context, wm_u32 first, wm_u32 count) {
    Sweep *sweep = context;
    sweep->args.first = first;
    sweep->args.count = count;
    launch(sweep, JUDGE, false);
    launch(sweep, OWN, true);
}

static void sweep_on_gpu(Sweep *sweep) {
    Gpu *gpu = sweep->oracle->gpu;
    FunctionReport *report = sweep->check->report;
    guint64 most = MIN(sweep->inputs, (guint64)SWEEP_BYTES / sweep->oracle->types->result.size);
    WmSweepTally tally = {.simplest = G_MAXUINT64};
    sweep->args.tolerance = sweep->oracle->job->operation.tolerance;
    sweep->args.tally = gpu_upload(gpu, BUFFER_TALLY, &tally, sizeof tally);
    sweep->args.expected = gpu_buffer(gpu, BUFFER_OPERANDS, most * sweep->oracle->types->result.size);
    report->swept = sweep_in_chunks(sweep->oracle, sweep->inputs, most, compare_stretch, sweep);
    gpu_download(gpu, &tally, BUFFER_TALLY, sizeof tally);
    report->swept_mismatches = tally.mismatches;
    report->whole_domain = report->swept == sweep->inputs;
    if (tally.mismatches)
        confirm(sweep, (wm_u32)tally.simplest);
    if (tally.worst)
        confirm(sweep, (wm_u32)tally.worst);
}

/* A stretch of the GPU's results, which every core holds against the CPU's. */
typedef struct {
    const Sweep *sweep;
    const guint8 *got;
    GMutex lock;
} Exhaustion;

static void exhaust_slice(guint slice, gpointer context) {
    Exhaustion *all = context;
    const Sweep *sweep = all->sweep;
    Oracle oracle = *sweep->oracle;
    g_autofree CheckReport *mine = oracle.report = g_new0(CheckReport, 1);
    gsize in = row_size(oracle.types), out = oracle.types->result.size;
    wm_u64 own_row[WM_MAX_OPERANDS];
    Value got = {0}, expected;
    for (gsize i = (gsize)slice * ROW_SLICE; i < MIN((slice + 1UL) * ROW_SLICE, sweep->args.count); i++) {
        const guint8 *row = sweep->rows->len ? sweep->rows->data + i * in : (guint8 *)own_row;
        domain_sweep_row(&sweep->args.ranges, oracle.types, sweep->args.first + (wm_u32)i, (guint8 *)own_row);
        oracle_reference(&oracle, row, expected.bytes);
        if (memcmp(all->got + i * out, expected.bytes, out) != 0)
            mine->mismatches += oracle_judge(
                &oracle,
                (ResultBatch){row, memcpy(got.bytes, all->got + i * out, out), expected.bytes, 1, true, NULL},
                &mine->mismatch);
    }
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&all->lock);
    CheckReport *report = sweep->oracle->report;
    report->mismatches += mine->mismatches;
    report->max_ulps = MAX(report->max_ulps, mine->max_ulps);
    if (mine->mismatch.found &&
        (!report->mismatch.found || mine->mismatch.complexity < report->mismatch.complexity))
        report->mismatch = mine->mismatch;
}

static void sweep_on_cpu(Sweep *sweep) {
    const Oracle *oracle = sweep->oracle;
    CheckReport *report = oracle->report;
    gsize out = oracle->types->result.size, most = MIN(sweep->inputs, CPU_BYTES / MAX(out, 16));
    g_autofree guint8 *got = g_malloc(most * out);
    Exhaustion all = {sweep, got};
    sweep->args.expected = gpu_buffer(oracle->gpu, BUFFER_OPERANDS, most * out);
    report->inputs = report->mismatches = 0;
    while (report->inputs < sweep->inputs && !oracle->gpu->error) {
        sweep->args.first = (wm_u32)report->inputs;
        sweep->args.count = (wm_u32)MIN(most, sweep->inputs - report->inputs);
        /* Only the GPU can apply a WM_CONSTRAIN. */
        if (oracle->job->operation.constrained)
            make_rows(sweep, sweep->args.first, sweep->args.count);
        launch(sweep, OWN, false);
        gpu_download(oracle->gpu, got, BUFFER_OPERANDS, sweep->args.count * out);
        parallel_for((sweep->args.count + ROW_SLICE - 1) / ROW_SLICE, exhaust_slice, &all);
        report->inputs += sweep->args.count;
        gpu_still_busy(oracle->gpu);
    }
    sweep->check->report->whole_domain = true;
}

void check_sweep(const FunctionCheck *check) {
    const Oracle *oracle = &check->oracle;
    g_autoptr(GByteArray) rows = g_byte_array_new();
    Sweep sweep = {.check = check, .oracle = oracle, .rows = rows};
    sweep.inputs = domain_sweep(&oracle->job->operation.domain, oracle->types, &sweep.args.ranges);
    if (sweep.inputs && check->job->exhaustive && oracle->reference)
        sweep_on_cpu(&sweep);
    else if (sweep.inputs && (oracle->first || check->job->has_gpu_reference))
        sweep_on_gpu(&sweep);
}
