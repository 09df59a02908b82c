#include "gpu/launch.h"

#include "gpu/oracle.h"
#include "gpu/samples.h"

#include <math.h>
#include <string.h>

/* The longest trip of a memory operation, when the threads are ours to choose and when they were asked for. A
 * launch of such trips takes two, and so stays under the 100 ms that a display on the same card can bear. */
static const double CHOSEN_TRIP_SECONDS = 0.008, ASKED_TRIP_SECONDS = 0.03;

/* Whole numbers add up exactly in any order, which lets a contended float sum be checked. */
static void make_whole(const WmSignature *types, const Domain *domain, GByteArray *rows) {
    for (gsize row = 0; row < rows->len; row += row_size(types))
        for (guint i = 0; i < types->operands; i++)
            for (guint f = 0; f < types->operand[i].fields; f++) {
                WmField field = types->operand[i].field[f];
                guint8 *value = rows->data + row + row_offset(types, i);
                if (!wm_is_floating(field.kind))
                    continue;
                field_set_bits(field, value, real_bits(field, floor(wm_real(field, field_bits(field, value)))));
                range_wrap(&domain->range[i], field, value);
            }
}

GByteArray *launch_rows(Gpu *gpu, const Work *work, int image) {
    const Subject *subject = &work->job.subject;
    const GByteArray *timed = samples_timed(&work->job);
    GByteArray *rows = g_byte_array_append(g_byte_array_new(), timed->data, timed->len);
    if (subject->own.is_memory)
        make_whole(&subject->own, &subject->timed_domain, rows);
    rows_constrain(gpu, work, image, rows);
    return rows;
}

static CUdeviceptr stamps(Gpu *gpu, guint threads) {
    return gpu_buffer(gpu, BUFFER_STAMPS, (gsize)EVENTS * (threads / WM_WARP + 1) * sizeof(WmStamp));
}

Launch launch_contention(Gpu *gpu, CUfunction function, const Job *job, const GByteArray *rows, guint threads,
                         guint most_addresses) {
    const Contention *contention = &job->contention;
    guint cell = job->subject.own.result.size, blocks = MAX(threads / WM_BLOCK, 1);
    WmSpread spread = contention->spread;
    if (!spread.addresses)
        spread.addresses = ((contention->shared ? MIN(threads, WM_BLOCK) : threads) - 1) / spread.lanes + 1;
    guint addresses = spread.addresses = MIN(spread.addresses, most_addresses);
    gsize bytes = job->loop.roams ? WM_PAGES * WM_PAGE : (gsize)addresses * contention->stride_bytes;
    return (Launch){
        .grid = {function, blocks, MIN(threads, WM_BLOCK), contention->shared ? (guint)bytes : 0},
        .is_memory = true,
        .period = job->loop.roams ? WM_PAGES : 1,
        .calls_per_trip = (double)threads * WM_MEMORY_COPIES,
        .memory = {
            .table =
                gpu_filled(gpu, BUFFER_TABLE, contention->shared ? (gsize)blocks * addresses * cell : bytes, 0),
            .values = gpu_upload(gpu, BUFFER_OPERANDS, rows->data, rows->len),
            .returned = gpu_buffer(gpu, BUFFER_RESULTS, (gsize)threads * WM_MEMORY_COPIES * sizeof(wm_u64)),
            .stamps = stamps(gpu, threads),
            .spread = spread,
            .stride = contention->stride_bytes / cell}};
}

/* A CAS loop costs the square of its threads, so each step is taken only if four times the last would do. */
guint launch_fit(Gpu *gpu, CUfunction function, const Job *job, const GByteArray *rows, guint most) {
    double limit = job->contention.threads || job->contention.sms ? ASKED_TRIP_SECONDS : CHOSEN_TRIP_SECONDS;
    double seconds_each = 0;
    guint threads = MIN(WM_BLOCK, most);
    for (guint trial = 0; threads < most && !gpu->error; trial++) {
        Launch launch = launch_contention(gpu, function, job, rows, threads, G_MAXUINT);
        gpu_mark(gpu, 0);
        launch_queue(gpu, &launch, 1, 0);
        gpu_mark(gpu, 1);
        gpu_wait(gpu);
        double seconds = MAX(gpu_seconds(gpu, 0, 1), 1e-6), growth = sqrt(limit / seconds);
        /* Where the last step cost no more than its share, there is no square to fear, only a margin to keep.
         */
        if (trial > 0 && seconds <= 1.1 * seconds_each * threads && seconds * most / threads <= limit)
            growth = MAX(growth, 2);
        if (threads * growth >= most)
            return most;
        /* The first launch of a kernel also loads it. */
        if (growth < 2 && trial > 0)
            break;
        seconds_each = seconds / threads;
        threads <<= (guint)log2(MAX(growth, 1));
    }
    return threads;
}

guint launch_most_threads(const Gpu *gpu, const Contention *contention) {
    if (contention->threads || contention->sms)
        return contention->threads ? contention->threads
                                   : MIN(contention->sms, (guint)gpu->info.sms) * WM_BLOCK;
    /* More than fill the GPU, if it takes that to reach every address. */
    guint reached = WM_BLOCK / contention->spread.lanes * WM_MEMORY_COPIES;
    guint reaching = contention->spread.keys == WM_CYCLIC
                         ? (contention->spread.addresses + reached - 1) / reached * WM_BLOCK
                         : 0;
    return MAX((guint)(gpu->info.sms * gpu->info.threads_per_sm), reaching);
}

static Launch timed_contention(Gpu *gpu, const Work *work, guint threads) {
    const Job *job = &work->job;
    g_autoptr(GByteArray) rows = launch_rows(gpu, work, 1);
    CUfunction function = gpu_function(gpu, work, 0, "wm_long");
    if (!threads)
        threads = launch_fit(gpu, function, job, rows, launch_most_threads(gpu, &job->contention));
    return launch_contention(gpu, function, job, rows, threads, G_MAXUINT);
}

/* A case's loops follow each other, and all start from the same rows. Without its checks it has no step that
 * changes them. */
static const GByteArray *prepared_rows(Gpu *gpu, const Work *work) {
    static GByteArray *rows;
    static char key[KEY];
    const Subject *subject = &work->job.subject;
    if (!*work->job.image_key[1])
        return samples_timed(&work->job);
    if (rows && g_str_equal(key, work->job.image_key[1]))
        return rows;
    g_clear_pointer(&rows, g_byte_array_unref);
    rows = launch_rows(gpu, work, 1);
    rows_launch(gpu, gpu_function(gpu, work, 1, "wm_prepare"), rows, row_size(&subject->signature.types), 0,
                BUFFER_OPERANDS, row_size(&subject->own));
    g_byte_array_set_size(rows, (guint)(WM_TIMED_ROWS * row_size(&subject->own)));
    gpu_download(gpu, rows->data, BUFFER_OPERANDS, rows->len);
    COPY_TEXT(key, gpu->error ? "" : work->job.image_key[1]);
    return rows;
}

Launch launch_timed(Gpu *gpu, const Work *work, guint threads) {
    const Job *job = &work->job;
    const Loop *loop = &job->loop;
    if (loop->form == FORM_MEMORY)
        return timed_contention(gpu, work, threads);

    const GByteArray *rows = prepared_rows(gpu, work);
    /* A block that asks for over half an SM's shared memory gets the SM to itself. */
    Grid grid = {gpu_function(gpu, work, 0, loop->time_few ? "wm_short" : "wm_long"), (guint)gpu->info.sms,
                 loop->threads, (guint)MIN(gpu->info.shared_per_sm / 2 + 1024, gpu->info.shared_per_block)};
    gpu_allow_shared(gpu, grid.function, grid.shared_bytes);

    Launch launch = {.grid = grid,
                     .period = 1,
                     .calls_per_trip = (double)grid.blocks * grid.threads * unroll_copies(loop_timed(loop)),
                     .loop = {.rows = gpu_upload(gpu, BUFFER_OPERANDS, rows->data, rows->len),
                              .stamps = stamps(gpu, MAX(grid.blocks, loop->many.chains) * grid.threads)}};
    memcpy(launch.loop.steady, rows->data, row_size(&job->subject.own));
    return launch;
}

gsize launch_warps(const Launch *launch) {
    return (gsize)launch->grid.blocks * ((launch->grid.threads + WM_WARP - 1) / WM_WARP);
}

void launch_queue(Gpu *gpu, const Launch *launch, guint trips, guint slot) {
    Launch own = *launch;
    gsize offset = slot * launch_warps(launch) * sizeof(WmStamp);
    own.loop.stamps += offset;
    own.memory.stamps += offset;
    own.loop.trips = own.memory.trips = trips;
    if (own.is_memory)
        gpu_launch(gpu, own.grid, &own.memory);
    else
        gpu_launch(gpu, own.grid, &own.loop);
}
