#include "kinds/atomic/launch.h"

#include "kinds/operation/rows.h"
#include "kinds/operation/samples.h"

#include <string.h>

/* A table starts anywhere in many 2 MiB pages, at the alignment that cudaMalloc gives in practice. */
enum { PLACES_BYTES = 128 << 20, ALIGNMENT = 512 };

enum { RESET_BLOCKS = 1024, INSPECTED_BYTES = 64 << 10 };

static WmSpread spread_of(const Contender *contender) {
    const Contention *contention = contender->contention;
    WmSpread spread = contention->spread;
    if (!spread.addresses)
        spread.addresses =
            ((contention->shared ? MIN(contender->threads, WM_BLOCK) : contender->threads) - 1) / spread.lanes +
            1;
    return spread;
}

static guint blocks_of(const Contender *contender) { return MAX(contender->threads / WM_BLOCK, 1); }
static guint cell_bytes(const Contender *contender) { return contender->job->operation.own.result.size; }
static gsize rows_bytes(const Contender *contender) {
    return WM_TIMED_ROWS * row_size(&contender->job->operation.own);
}
static guint draw_blocks(const Contender *contender) {
    return whole_blocks((gsize)contender->threads * WM_MEMORY_COPIES);
}

/* The timed rows, and after them the values. */
static CUdeviceptr operands_of(const Contender *contender) {
    return gpu_buffer(contender->gpu, BUFFER_OPERANDS,
                      rows_bytes(contender) + (gsize)draw_blocks(contender) * WM_BLOCK *
                                                  contender->job->operation.own.operand[1].size);
}

void contender_draw(const Contender *contender, guint draw) {
    Gpu *gpu = contender->gpu;
    WmDrawArgs args = cell_feed_draw_args(&contender->feed, contender->job, contender->threads, draw);
    args.rows = operands_of(contender);
    args.values = args.rows + rows_bytes(contender);
    gpu_launch(
        gpu,
        (Grid){gpu_function(gpu, &contender->job->checks, WM_DRAW_KERNEL), draw_blocks(contender), WM_BLOCK},
        &args);
}

void contender_load(const Contender *contender) {
    operands_of(contender);
    gpu_upload(contender->gpu, BUFFER_OPERANDS, samples_timed(contender->job)->data, rows_bytes(contender));
    contender_draw(contender, 0);
}

/* The cells in global memory. A table in shared memory has a packed copy there for each block. */
static WmResetArgs table_at(const Contender *contender, guint placement) {
    const Contention *contention = contender->contention;
    const guint cell = cell_bytes(contender), addresses = spread_of(contender).addresses;
    WmResetArgs table = {.fresh = contender->feed.fresh,
                         .cells = contender->roams     ? WM_PAGES * WM_PAGE / cell
                                  : contention->shared ? blocks_of(contender) * addresses
                                                       : addresses,
                         .stride =
                             contender->roams || contention->shared ? 1 : contention->stride_bytes / cell};
    const gsize room = MIN(PLACES_BYTES, (gsize)contender->gpu->info.memory_bytes / 16),
                bytes = (gsize)table.cells * table.stride * cell;
    /* Tables of most sizes then share one allocation. */
    table.table = gpu_buffer(contender->gpu, BUFFER_TABLE, room + MAX(bytes, room / 8)) +
                  (placement ? wm_scramble(placement) % (room / ALIGNMENT) * ALIGNMENT : 0);
    return table;
}

TimedKernel contender_kernel(const Contender *contender, guint placement) {
    Gpu *gpu = contender->gpu;
    const Contention *contention = contender->contention;
    const guint threads = contender->threads;
    const WmSpread spread = spread_of(contender);
    const WmResetArgs table = table_at(contender, placement);
    TimedKernel kernel = {
        {gpu_function_copy(gpu, contender->module, contender->kernel, contender->has_tables ? placement : 0),
         blocks_of(contender), MIN(threads, WM_BLOCK),
         contention->shared ? spread.addresses * contention->stride_bytes : 0},
        (double)threads * WM_MEMORY_COPIES,
        contender->roams ? WM_PAGES : 1,
        .sms_compete = true,
        .reset = {gpu_function(gpu, &contender->job->checks, WM_RESET_KERNEL),
                  MIN(whole_blocks(table.cells), RESET_BLOCKS), WM_BLOCK}};
    G_STATIC_ASSERT(sizeof table <= sizeof kernel.reset_arguments);
    memcpy(kernel.reset_arguments, &table, sizeof table);
    kernel.settling_trips = contention->order == ORDER_SETTLED ? kernel.period : 0;
    *TIMED_KERNEL_ARGUMENTS(WmMemoryArgs, &kernel) =
        (WmMemoryArgs){.table = table.table,
                       .values = operands_of(contender) + rows_bytes(contender),
                       .returned = gpu_buffer(gpu, BUFFER_RESULTS, (gsize)threads * sizeof(wm_u64)),
                       .spread = spread,
                       .stride = contention->stride_bytes / cell_bytes(contender),
                       .rounds = 1};
    return kernel;
}

/* The start of a large table stands for the rest. */
wm_u64 *contender_cells(const Contender *contender) {
    const Contention *contention = contender->contention;
    const WmField cell = {.size = (wm_u16)cell_bytes(contender)};
    const guint apart = contention->shared ? cell.size : contention->stride_bytes;
    WmSpread spread = spread_of(contender);
    spread.addresses = MIN(spread.addresses, INSPECTED_BYTES / apart);
    g_autofree guint8 *table = g_malloc((gsize)spread.addresses * apart);
    gpu_download(contender->gpu, table, BUFFER_TABLE, (gsize)spread.addresses * apart);
    wm_u64 *cells = g_new(wm_u64, FEED_TRIALS);
    for (guint i = 0; i < FEED_TRIALS; i++)
        cells[i] = field_bits(
            cell, table + (gsize)wm_address(spread, i % contender->threads, contender->threads, 0) * apart);
    return cells;
}

Contender contender_in_form(const Contender *contender, AtomicForm form) {
    Contender formed = *contender;
    if (form == FORM_FRESH) {
        formed.kernel = WM_FRESH_KERNEL;
        formed.roams = false;
    }
    return formed;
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
