/* Every core holds a function's results against the CPU reference, a stretch at a time. */
#include "kinds/function/feed.h"
#include "kinds/operation/rows.h"

#include <string.h>

enum { STRETCH_BYTES = 16 << 20, SLICE = 1 << 13 };

typedef struct {
    Feed feed;
    const Oracle *oracle;
    GByteArray *rows; /* empty where each slice can work out its own */
    guint8 *got;      /* packed, and not in slots */
    InputCount count;
    GMutex lock;
} CpuPass;

static void sweep_rows(const CpuPass *pass, guint first, guint count, guint8 *rows) {
    const WmStretch *stretch = &pass->feed.args.stretch;
    const wm_u32 step = wm_sweep_index(&stretch->ranges, 1);
    wm_u32 index = wm_sweep_index(&stretch->ranges, (wm_u64)stretch->first + first);
    for (gsize i = 0, size = row_size(pass->oracle->types); i < count;
         i++, index = wm_sweep_on(&stretch->ranges, index, step))
        domain_sweep_row(&stretch->ranges, pass->oracle->types, index, rows + i * size);
}

static void judge_slice(guint slice, gpointer context) {
    CpuPass *pass = context;
    Oracle oracle = *pass->oracle;
    const guint first = slice * SLICE, count = MIN(SLICE, pass->feed.args.stretch.count - first);
    const gsize in = row_size(oracle.types), out = oracle.types->result.size;
    g_autofree guint8 *own_rows = pass->rows->len ? NULL : g_malloc(count * in);
    g_autofree CheckReport *mine = oracle.report = g_new0(CheckReport, 1);
    const guint8 *row = own_rows ? own_rows : pass->rows->data + first * in, *packed = pass->got + first * out;
    Value got = {0}, right;
    if (own_rows)
        sweep_rows(pass, first, count, own_rows);
    for (guint i = 0; i < count; i++, row += in, packed += out) {
        cpu_call(&oracle.cpu, row, right.bytes);
        if (memcmp(packed, right.bytes, out) != 0)
            mine->sampled.mismatches +=
                oracle_judge(&oracle, (ResultBatch){row, memcpy(got.bytes, packed, out), right.bytes, 1, true},
                             &mine->mismatch);
    }
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pass->lock);
    CheckReport *report = pass->oracle->report;
    pass->count.mismatches += mine->sampled.mismatches;
    report->max_ulps = MAX(report->max_ulps, mine->max_ulps);
    if (mine->mismatch.found &&
        (!report->mismatch.found || row_is_simpler(oracle.types, mine->mismatch.row, report->mismatch.row)))
        report->mismatch = mine->mismatch;
}

/* Only the GPU can apply a WM_CONSTRAIN. */
static void fetch_rows(CpuPass *pass, guint count) {
    const Oracle *oracle = pass->oracle;
    if (!pass->feed.args.rows && !oracle->job->base.operation.constrained)
        return;
    g_byte_array_set_size(pass->rows, whole_blocks(count) * WM_BLOCK * (guint)row_size(oracle->types));
    if (pass->feed.args.rows) {
        gpu_download(oracle->gpu, pass->rows->data, BUFFER_ROWS, pass->rows->len);
        return;
    }
    sweep_rows(pass, 0, whole_blocks(count) * WM_BLOCK, pass->rows->data);
    rows_constrain(oracle->gpu, &oracle->job->base, pass->rows);
}

static StretchEnd judge_stretch(gpointer context, guint64 first, guint count) {
    CpuPass *pass = context;
    Gpu *gpu = pass->oracle->gpu;
    feed_next(&pass->feed, first, count);
    feed_launch(&pass->feed, SIDE_OWN, 0);
    gpu_wait(gpu);
    gpu_download(gpu, pass->got, BUFFER_OPERANDS, (gsize)count * pass->oracle->types->result.size);
    fetch_rows(pass, count);
    if (!gpu->error)
        parallel_for((count + SLICE - 1) / SLICE, judge_slice, pass);
    return pass->count.mismatches && pass->feed.args.rows ? STRETCH_LAST : STRETCH_DONE;
}

void check_against_cpu(const FunctionCheck *check, bool sweeps, guint64 most, double seconds) {
    CheckReport *report = check->oracle.report;
    Feed feed = feed_new(check, sweeps ? FEED_SWEEP : FEED_SEARCH, STRETCH_BYTES);
    g_autoptr(GByteArray) rows = g_byte_array_new();
    g_autofree guint8 *got = g_malloc((gsize)feed.course.most_at_once * check->oracle.types->result.size);
    CpuPass pass = {feed, &check->oracle, rows, got};
    pass.count.inputs = in_stretches(check->oracle.gpu,
                                     (Course){MIN(feed.course.inputs, most), feed.course.most_at_once, seconds},
                                     judge_stretch, &pass);
    if (sweeps && pass.count.inputs == feed.course.inputs) {
        report->whole_domain = true;
        report->sampled = (InputCount){0};
    }
    report->sampled.inputs += pass.count.inputs;
    report->sampled.mismatches += pass.count.mismatches;
}
