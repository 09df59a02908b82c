#include "kinds/atomic/launch.h"

#include "kinds/operation/rows.h"
#include "kinds/operation/samples.h"

#include <math.h>
#include <string.h>

/* The longest trip of a memory operation, when the threads are ours to choose and when they were asked for. A
 * launch of such trips takes two, and so stays under the 100 ms that a display on the same card can bear. */
static const double CHOSEN_TRIP_SECONDS = 0.008, ASKED_TRIP_SECONDS = 0.03;

/* A timed loop's floats are whole numbers. */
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

GByteArray *contention_rows(Gpu *gpu, const OperationJob *job) {
    GByteArray *rows = samples_copy(samples_timed(job));
    make_whole(&job->operation.own, &job->operation.timed_domain, rows);
    rows_constrain(gpu, job, rows);
    return rows;
}

TimedKernel contender_kernel(const Contender *contender, guint threads, guint most_addresses) {
    Gpu *gpu = contender->gpu;
    const Contention *contention = contender->contention;
    guint cell = contender->operation->own.result.size, blocks = MAX(threads / WM_BLOCK, 1);
    WmSpread spread = contention->spread;
    if (!spread.addresses)
        spread.addresses = ((contention->shared ? MIN(threads, WM_BLOCK) : threads) - 1) / spread.lanes + 1;
    guint addresses = spread.addresses = MIN(spread.addresses, most_addresses);
    gsize bytes = contender->roams ? WM_PAGES * WM_PAGE : (gsize)addresses * contention->stride_bytes;
    TimedKernel kernel = {
        {contender->function, blocks, MIN(threads, WM_BLOCK), contention->shared ? (guint)bytes : 0},
        (double)threads * WM_MEMORY_COPIES,
        contender->roams ? WM_PAGES : 1,
        .sms_compete = true};
    *TIMED_KERNEL_ARGUMENTS(WmMemoryArgs, &kernel) =
        (WmMemoryArgs){.table = gpu_filled(gpu, BUFFER_TABLE,
                                           contention->shared ? (gsize)blocks * addresses * cell : bytes, 0),
                       .values = gpu_upload(gpu, BUFFER_OPERANDS, contender->rows->data, contender->rows->len),
                       .returned = gpu_buffer(gpu, BUFFER_RESULTS, (gsize)threads * sizeof(wm_u64)),
                       .spread = spread,
                       .stride = contention->stride_bytes / cell};
    return kernel;
}

/* A CAS loop costs the square of its threads, so each step is taken only if four times the last would do. */
guint contender_fit(const Contender *contender, guint most) {
    Gpu *gpu = contender->gpu;
    double limit =
        contender->contention->threads || contender->contention->sms ? ASKED_TRIP_SECONDS : CHOSEN_TRIP_SECONDS;
    double seconds_each = 0;
    guint threads = MIN(WM_BLOCK, most);
    for (guint trial = 0; threads < most && !gpu->error; trial++) {
        TimedKernel kernel = contender_kernel(contender, threads, G_MAXUINT);
        gpu_mark(gpu, 0);
        timed_kernel_queue(gpu, &kernel, 1, 0);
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

guint most_threads(const Gpu *gpu, const Contention *contention) {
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
