/* Holds one trip of a memory operation's timed loop against the same operations run by one thread. */
#include "kinds/atomic/check.h"
#include "kinds/atomic/recipe.h"
#include "kinds/atomic/referee.h"

enum { MOST_THREADS = 8 * WM_BLOCK, THREADS_AN_ADDRESS = 64 };

/* The loop's own choice of cells. `depth` gets the most operations on one cell. */
static GArray *operations_of(const TimedKernel *kernel, bool shared, guint cells, guint *depth) {
    const WmSpread spread = ((const WmMemoryArgs *)kernel->arguments)->spread;
    const guint threads = kernel->grid.blocks * kernel->grid.threads,
                sharers = shared ? kernel->grid.threads : threads;
    GArray *operations = g_array_new(FALSE, FALSE, sizeof(Applied));
    g_autofree guint *counts = g_new0(guint, cells);
    for (guint thread = 0; thread < threads; thread++)
        for (guint copy = 0; copy < WM_MEMORY_COPIES; copy++) {
            Applied applied = {thread / sharers * spread.addresses + wm_address(spread, thread, sharers, copy),
                               wm_value_row(thread, copy)};
            g_array_append_val(operations, applied);
            counts[applied.chain]++;
            *depth = MAX(*depth, counts[applied.chain]);
        }
    return operations;
}

/* As the loop reads them. */
static GByteArray *values_of(const WmSignature *types, const GByteArray *rows, guint threads) {
    GByteArray *values = g_byte_array_new();
    for (guint copy = 0; copy < WM_MEMORY_COPIES; copy++)
        for (guint thread = 0; thread < threads; thread++)
            g_byte_array_append(values,
                                rows->data + wm_value_row(thread, copy) * row_size(types) + VALUE_OFFSET,
                                types->operand[1].size);
    return values;
}

/* False if the recipe could tell nothing. */
static bool check_with(const Serial *serial, Contender contender, Recipe recipe) {
    Gpu *gpu = serial->gpu;
    const bool shared = contender.contention->shared;
    const WmField cell = {.size = serial->types->result.size};
    const guint threads = contender.threads;
    TimedKernel kernel = contender_kernel(&contender, 0);
    WmMemoryArgs *args = TIMED_KERNEL_ARGUMENTS(WmMemoryArgs, &kernel);
    const gsize apart = shared ? cell.size : contender.contention->stride_bytes;
    guint cells = args->spread.addresses * (shared ? kernel.grid.blocks : 1), depth = 0;
    g_autoptr(GArray) operations = operations_of(&kernel, shared, cells, &depth);
    g_autoptr(GByteArray) rows = recipe_rows(serial, recipe, WM_TIMED_ROWS / RECIPE_COLUMNS, depth);
    if (!rows)
        return false;
    g_autofree guint8 *table = g_malloc0(cells * apart);
    g_autofree wm_u64 *final = g_new(wm_u64, cells);
    for (guint i = 0; i < cells; i++)
        field_set_bits(cell, table + i * apart, row_old(serial->types, rows, i % WM_TIMED_ROWS));
    g_autoptr(GByteArray) values = values_of(serial->types, rows, threads);
    args->values = gpu_upload(gpu, BUFFER_OPERANDS, values->data, values->len);
    args->returned = gpu_buffer(gpu, BUFFER_RESULTS, threads * sizeof(wm_u64));
    gpu_upload(gpu, BUFFER_TABLE, table, cells * apart);
    timed_kernel_queue(gpu, &kernel, 1, 0);
    gpu_wait(gpu);
    gpu_download(gpu, table, BUFFER_TABLE, cells * apart);
    for (guint i = 0; i < cells; i++)
        final[i] = field_bits(cell, table + i * apart);
    Mismatch mismatch = {0};
    bool told = judge_final(serial, &(RaceOutcome){rows, WM_TIMED_ROWS, cells, operations, final}, &mismatch);
    if (mismatch.found)
        gpu_fail(gpu, ERROR_FAILED, "its timed loop leaves %s in memory, and not %s", mismatch.got,
                 mismatch.expected);
    return told;
}

void check_timed_loop(const Serial *serial, Contender contender) {
    Contention contention = *contender.contention;
    const guint addresses = contention.spread.addresses ? contention.spread.addresses : MOST_THREADS;
    contender.threads =
        MIN(most_threads(serial->gpu, &contention),
            CLAMP(addresses / (WM_BLOCK / THREADS_AN_ADDRESS), 1, MOST_THREADS / WM_BLOCK) * WM_BLOCK);
    /* The table is no larger than these few threads can use. */
    contention.spread.addresses = MIN(contention.spread.addresses, contender.threads * WM_MEMORY_COPIES);
    contender.contention = &contention;
    if (!recipe_fit(serial, RECIPE_SPREAD).commutes || !check_with(serial, contender, RECIPE_SPREAD))
        check_with(serial, contender, RECIPE_ONE_VALUE);
}
