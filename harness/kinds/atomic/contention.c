/* Verifies a memory operation while threads really contend. */
#include "kinds/atomic/check.h"
#include "kinds/atomic/history.h"
#include "kinds/atomic/launch.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 8 * WM_BLOCK, SWAP_TASKS = 2 };

/* A memory operation's row is a cell's old value, which has a slot of one word, and then the value applied. */
enum { VALUE_OFFSET = sizeof(wm_u64) };

typedef struct {
    guint cell, row;
    wm_u64 returned;
} Applied;

typedef struct {
    Oracle oracle;
    AtomicReport *report;
    const Contention *contention;
    const Module *module;
    bool roams;
} RaceCheck;

typedef struct {
    const RaceCheck *check;
    const Oracle *oracle;
    const GByteArray *rows;
    guint threads, addresses, cells;
    gsize cell_stride;
} Trial;

typedef struct {
    GArray *operations; /* by cell */
    GByteArray *table;
} RaceOutcome;

static void outcome_clear(RaceOutcome *outcome) {
    g_array_unref(outcome->operations);
    g_byte_array_unref(outcome->table);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RaceOutcome, outcome_clear)

static const guint8 *row_at(const Trial *trial, guint row) {
    return trial->rows->data + row % WM_TIMED_ROWS * row_size(trial->oracle->types);
}

static wm_u64 cell_bits(const Trial *trial, const guint8 *cell) {
    return field_bits((WmField){.size = trial->oracle->types->result.size}, cell);
}

static wm_u64 initial(const Trial *trial, guint cell) { return cell_bits(trial, row_at(trial, cell)); }

static wm_u64 apply(const Trial *trial, wm_u64 old, guint row) {
    guint8 input[VALUE_OFFSET + WM_MAX_BYTES], next[sizeof old];
    memcpy(input, row_at(trial, row), row_size(trial->oracle->types));
    memcpy(input, &old, sizeof old);
    oracle_reference(trial->oracle, input, next);
    return cell_bits(trial, next);
}

static int by_cell(gconstpointer a, gconstpointer b) {
    const Applied *x = a, *y = b;
    return x->cell != y->cell ? (x->cell > y->cell) - (x->cell < y->cell)
                              : (x->returned > y->returned) - (x->returned < y->returned);
}

/* A counting sort, which keeps each cell's operations in the order of their threads. */
static GArray *grouped_by_cell(const Applied *operations, guint count, guint cells) {
    g_autofree guint *starts = g_new0(guint, cells + 1);
    for (guint i = 0; i < count; i++)
        starts[operations[i].cell + 1]++;
    for (guint cell = 0; cell < cells; cell++)
        starts[cell + 1] += starts[cell];
    GArray *grouped = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(Applied)), count);
    for (guint i = 0; i < count; i++)
        g_array_index(grouped, Applied, starts[operations[i].cell]++) = operations[i];
    return grouped;
}

static Contender contender_of(const Trial *trial, const Module *module, const char *kernel) {
    Gpu *gpu = trial->oracle->gpu;
    return (Contender){gpu, &trial->oracle->job->operation, trial->check->contention, gpu_function(gpu, module, kernel), trial->rows, trial->check->roams};
}

static RaceOutcome run(const Trial *trial, const Module *module, const char *kernel) {
    Gpu *gpu = trial->oracle->gpu;
    Contender contender = contender_of(trial, module, kernel);
    TimedKernel launch = contender_kernel(&contender, trial->threads, trial->addresses);
    guint count = trial->threads * WM_MEMORY_COPIES, block = launch.grid.threads;
    gsize size = trial->cells * trial->cell_stride;
    RaceOutcome outcome = {.table = g_byte_array_new_take(g_malloc0(size), size)};
    for (guint cell = 0; cell < trial->cells; cell++)
        memcpy(outcome.table->data + cell * trial->cell_stride, row_at(trial, cell),
               trial->oracle->types->result.size);
    gpu_upload(gpu, BUFFER_TABLE, outcome.table->data, size);
    timed_kernel_queue(gpu, &launch, 1, 0);
    gpu_wait(gpu);
    gpu_download(gpu, outcome.table->data, BUFFER_TABLE, size);
    g_autofree wm_u64 *returned = g_new0(wm_u64, count);
    if (g_str_equal(kernel, WM_RECORD_KERNEL))
        gpu_download(gpu, returned, BUFFER_RESULTS, count * sizeof *returned);
    g_autofree Applied *operations = g_new(Applied, count);
    for (guint i = 0; i < count; i++) {
        guint thread = i / WM_MEMORY_COPIES, copy = i % WM_MEMORY_COPIES;
        guint sharers = trial->check->contention->shared ? block : trial->threads;
        guint cell =
            thread / sharers * trial->addresses + wm_address(((const WmMemoryArgs *)launch.arguments)->spread, thread, sharers, copy);
        operations[i] = (Applied){cell, wm_value_row(thread, copy), returned[i]};
    }
    outcome.operations = grouped_by_cell(operations, count, trial->cells);
    return outcome;
}

static void report(const Trial *trial, guint cell, gsize operations, const char *got, const char *expected) {
    Mismatch *mismatch = &trial->oracle->report->mismatch;
    if (mismatch->found)
        return;
    *mismatch =
        (Mismatch){.found = true, .certain = trial->oracle->reference != NULL, .how = "under contention"};
    g_snprintf(mismatch->input, sizeof mismatch->input, "%zu operations on cell %u", operations, cell);
    COPY_TEXT(mismatch->got, got);
    COPY_TEXT(mismatch->expected, expected);
}

static void judge_final(const Trial *trial, guint cell, gsize operations, const guint8 *got,
                        const guint8 *expected) {
    const WmType *type = &trial->oracle->types->result;
    if (value_agrees(type, got, expected, trial->oracle->job->operation.tolerance))
        return;
    g_autofree char *got_text = value_format(type, got), *expected_text = value_format(type, expected);
    report(trial, cell, operations, got_text, expected_text);
}

/* With `recorded`, the returned values must fit some serial order. Otherwise the final memory must be that of
 * one order, which proves something only where all orders agree. */
static void judge_by_reference(const Trial *trial, const char *kernel, bool recorded) {
    g_auto(RaceOutcome) outcome = run(trial, trial->check->module, kernel);
    const Applied *at = (Applied *)outcome.operations->data, *end = at + outcome.operations->len;
    g_autofree Step *steps = g_new(Step, outcome.operations->len);
    for (guint cell = 0; cell < trial->cells && !trial->oracle->gpu->error; cell++) {
        const guint8 *final = outcome.table->data + cell * trial->cell_stride;
        wm_u64 folded = initial(trial, cell);
        gsize count = 0;
        for (; at < end && at->cell == cell; at++, count++) {
            if (recorded)
                steps[count] = (Step){at->returned, apply(trial, at->returned, at->row)};
            else
                folded = apply(trial, folded, at->row);
        }
        if (!recorded)
            judge_final(trial, cell, count, final, (const guint8 *)&folded);
        else if (!history_is_serial(steps, count, initial(trial, cell), cell_bits(trial, final)))
            report(trial, cell, count, "old values that fit no serial order", "ones that do");
    }
    trial->check->report->contended += outcome.operations->len;
}

/* When every thread applies the same value, every serial order returns the same set of old values. */
static void judge_by_first(const Trial *trial, const char *kernel) {
    g_auto(RaceOutcome) got = run(trial, trial->check->module, kernel), expected = run(trial, trial->oracle->first, kernel);
    g_array_sort(got.operations, by_cell);
    g_array_sort(expected.operations, by_cell);
    gsize each = MAX(got.operations->len / MAX(trial->cells, 1), 1);
    for (guint cell = 0; cell < trial->cells; cell++)
        judge_final(trial, cell, each, got.table->data + cell * trial->cell_stride,
                    expected.table->data + cell * trial->cell_stride);
    for (guint i = 0; i < got.operations->len; i++) {
        const Applied *mine = &g_array_index(got.operations, Applied, i);
        if (by_cell(mine, &g_array_index(expected.operations, Applied, i)) != 0)
            report(trial, mine->cell, each, "other old values", "its own");
    }
    trial->check->report->contended += got.operations->len;
}

typedef struct {
    const Trial *trial;
    guint count;
    wm_u64 *forward; /* the cell before each operation, and after the last two */
    wm_u64 backward;
    gint swap_matters;
} Orders;

static void try_order(guint which, gpointer context) {
    Orders *orders = context;
    const Trial *trial = orders->trial;
    if (which == 0) {
        for (guint i = orders->count; i-- > 0;)
            orders->backward = apply(trial, orders->backward, i);
        return;
    }
    for (guint i = which - 1; i < orders->count; i += SWAP_TASKS)
        if (apply(trial, apply(trial, orders->forward[i], i + 1), i) != orders->forward[i + 2])
            g_atomic_int_set(&orders->swap_matters, TRUE);
}

/* Long sums show rounding; swaps along the way show what only the latest operations decide. */
static bool order_is_irrelevant(const Trial *trial) {
    guint count = trial->threads * WM_MEMORY_COPIES / trial->cells + WM_TIMED_ROWS;
    g_autofree wm_u64 *forward = g_new(wm_u64, count + 2);
    forward[0] = initial(trial, 0);
    for (guint i = 0; i <= count; i++)
        forward[i + 1] = apply(trial, forward[i], i);
    Orders orders = {trial, count, forward, forward[0]};
    parallel_for(1 + SWAP_TASKS, try_order, &orders);
    return !orders.swap_matters && forward[count] == orders.backward;
}

static Trial trial_new(const RaceCheck *check, const GByteArray *rows, const char *kernel) {
    const Oracle *oracle = &check->oracle;
    Trial trial = {check, oracle, rows};
    Contender own = contender_of(&trial, check->module, kernel);
    trial.threads = contender_fit(&own, MIN(most_threads(oracle->gpu, check->contention), MOST_THREADS));
    if (oracle->first && !oracle->reference) {
        Contender first = contender_of(&trial, oracle->first, kernel);
        trial.threads = contender_fit(&first, trial.threads);
    }
    /* The table is no larger than these few threads can use. */
    TimedKernel launch = contender_kernel(&own, trial.threads, trial.threads * WM_MEMORY_COPIES);
    trial.addresses = ((const WmMemoryArgs *)launch.arguments)->spread.addresses;
    g_assert(trial.addresses > 0);
    trial.cells = trial.addresses * (check->contention->shared ? MAX(trial.threads / WM_BLOCK, 1) : 1);
    trial.cell_stride = check->contention->shared ? oracle->types->result.size : check->contention->stride_bytes;
    return trial;
}

static void use_one_value(const WmSignature *types, GByteArray *rows) {
    for (gsize at = row_size(types); at < rows->len; at += row_size(types))
        memcpy(rows->data + at + VALUE_OFFSET, rows->data + VALUE_OFFSET, row_size(types) - VALUE_OFFSET);
}

static void check_final_memory(const RaceCheck *check, const char *kernel) {
    const Oracle *oracle = &check->oracle;
    g_autoptr(GByteArray) rows = contention_rows(oracle->gpu, oracle->job);
    Trial trial = trial_new(check, rows, kernel);
    if (!oracle->reference || !order_is_irrelevant(&trial))
        use_one_value(oracle->types, rows);
    if (oracle->reference)
        judge_by_reference(&trial, kernel, false);
    else
        judge_by_first(&trial, kernel);
}

static void check_returned(const RaceCheck *check) {
    const Oracle *oracle = &check->oracle;
    g_autoptr(GByteArray) rows = contention_rows(oracle->gpu, oracle->job);
    Trial trial = trial_new(check, rows, WM_RECORD_KERNEL);
    if (oracle->reference) {
        judge_by_reference(&trial, WM_RECORD_KERNEL, true);
    } else {
        use_one_value(oracle->types, rows);
        judge_by_first(&trial, WM_RECORD_KERNEL);
    }
}

void check_timed_loop(Gpu *gpu, const OperationJob *job, const Contention *contention, const Module *loop, bool roams) {
    AtomicReport report = {0};
    RaceCheck check = {oracle_new(gpu, job, NULL, &report.check), &report, contention, loop, roams};
    if (check.oracle.reference)
        check_final_memory(&check, WM_LONG_KERNEL);
    if (report.check.mismatch.found)
        gpu_fail(gpu, ERROR_FAILED, "its timed loop leaves %s in memory, and not %s", report.check.mismatch.got, report.check.mismatch.expected);
}

static GBytes *check_atomic(Gpu *gpu, const Job *whole) {
    const AtomicCheckJob *job = PAYLOAD(AtomicCheckJob, whole);
    AtomicReport report = {0};
    RaceCheck check = {oracle_new(gpu, &job->check.base, &job->check.first, &report.check), &report, &job->contention, &job->check.base.checks};
    const Oracle *oracle = &check.oracle;
    if (job->alone_too) {
        g_autoptr(GByteArray) rows = sample_rows(gpu, &job->check);
        g_free(check_plain_call(oracle, &job->check, rows));
    }
    if (!gpu->error && (oracle->reference || oracle->first)) {
        check_final_memory(&check, WM_CONTEND_KERNEL);
        if (oracle->types->returns_old && (oracle->reference || job->first_returns_old))
            check_returned(&check);
    }
    return g_bytes_new(&report, sizeof report);
}

const JobType ATOMIC_CHECK_JOB = {"verify an atomic", sizeof(AtomicCheckJob), true, check_atomic};
