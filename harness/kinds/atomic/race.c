/* Deals operations out to threads so that they collide, however many addresses the case has. */
#include "kinds/atomic/check.h"
#include "kinds/atomic/recipe.h"
#include "kinds/atomic/referee.h"
#include "values/hostile_abi.h"

#include <string.h>

enum { TABLES_BYTES = 1 << 20, SHARED_BYTES = 48 << 10, DEEPEST = 2048, MOST_RECIPES = 3, NEIGHBOURS = 4 };

/* A crowd grows no further once its launch takes this long: a loop that retries costs its square. */
static const double CROWD_SECONDS = 0.0015;

/* Each of `tables` gets `depth` operations on each of its `hot` cells. Those three are powers of two. */
typedef struct {
    guint tables, hot, depth;
    guint copies; /* operations by a thread */
    guint addresses, stride_bytes;
} RaceShape;

typedef struct {
    const Serial *serial;
    const Contention *contention;
    AtomicReport *report;
    Recipe recipe;
    bool commutes; /* so the final memory is judged */
} Race;

static guint power_below(guint number) { return 1U << (g_bit_storage(number) - 1); }

/* Whole blocks, as few as the variant's steps were written for, and sums that stay exact. */
static RaceShape fitted(const Race *race, RaceShape shape) {
    const SerialNeeds *needs = race->serial->needs;
    const guint most_addresses =
        MIN(needs->stated.max_addresses, (needs->shared ? SHARED_BYTES : TABLES_BYTES) / shape.stride_bytes);
    const guint threads = needs->shared ? WM_BLOCK
                          : needs->stated.has_steps
                              ? power_below(most_threads(race->serial->gpu, race->contention))
                              : G_MAXINT;
    shape.depth = recipe_depth(&race->serial->job->operation, shape.depth);
    shape.hot = MIN(MAX(shape.hot, WM_BLOCK / shape.depth), power_below(MAX(most_addresses, 1)));
    shape.depth = MAX(shape.depth, WM_BLOCK / shape.hot);
    shape.copies = MIN(shape.copies, shape.hot * shape.depth / WM_BLOCK);
    while (shape.hot * shape.depth / shape.copies > threads)
        *(shape.hot > shape.depth ? &shape.hot : &shape.depth) /= 2;
    shape.addresses = CLAMP(shape.addresses, shape.hot, MAX(most_addresses, 1));
    shape.tables = CLAMP(TABLES_BYTES / (shape.addresses * shape.stride_bytes), 1, shape.tables);
    return shape;
}

/* Hot cells lie in runs, so that neighbours in a word change together. The last run ends the table. */
static guint address_of(const RaceShape *shape, guint hot) {
    const guint runs = shape->hot / NEIGHBOURS;
    return runs < 2 ? shape->addresses - shape->hot + hot
                    : (guint)((guint64)(hot / NEIGHBOURS) * (shape->addresses - NEIGHBOURS) / (runs - 1)) +
                          hot % NEIGHBOURS;
}

/* Runs of 1 to 32 lanes share a cell, and each warp's lanes are shuffled. */
static GArray *deal(const RaceShape *shape, wm_u64 state) {
    GArray *operations =
        g_array_set_size(g_array_new(FALSE, FALSE, sizeof(Applied)), shape->tables * shape->hot * shape->depth);
    Applied *dealt = (Applied *)operations->data;
    for (guint table = 0, at = 0; table < shape->tables; table++)
        for (guint step = 0, run = 0; step < shape->depth; step += run) {
            run = table % 2 ? 1 : 1U << wm_below(&state, 6);
            run = MIN(run, shape->depth - step);
            for (guint i = 0; i < shape->hot * run; i++, at++) {
                const guint chain = table * shape->hot + i / run,
                            other = at - wm_below(&state, at % WM_WARP + 1);
                dealt[at] = other == at ? (Applied){0} : dealt[other];
                dealt[other] = (Applied){chain, recipe_row(chain, step + i % run)};
            }
        }
    return operations;
}

/* In global memory the tables take turns, and in shared memory each is a block's. Returns the time it took. */
static double launch(const Race *race, const RaceShape *shape, const GByteArray *rows, GArray *operations,
                     GByteArray *tables) {
    Gpu *gpu = race->serial->gpu;
    const bool shared = race->serial->needs->shared;
    const guint each = shape->hot * shape->depth, cell = race->serial->types->result.size;
    g_autofree WmRaceStep *steps = g_new(WmRaceStep, operations->len);
    g_autofree guint *addresses = g_new(guint, shape->hot);
    for (guint hot = 0; hot < shape->hot; hot++)
        addresses[hot] = address_of(shape, hot);
    for (guint i = 0; i < operations->len; i++)
        steps[i] = (WmRaceStep){addresses[g_array_index(operations, Applied, i).chain & (shape->hot - 1)],
                                g_array_index(operations, Applied, i).row};
    WmRaceArgs args = {gpu_upload(gpu, BUFFER_TABLE, tables->data, tables->len),
                       gpu_upload(gpu, BUFFER_ROWS, rows->data, rows->len),
                       gpu_upload(gpu, BUFFER_TALLY, steps, operations->len * sizeof *steps),
                       gpu_buffer(gpu, BUFFER_RESULTS, operations->len * sizeof(wm_u64)),
                       shape->addresses,
                       shape->stride_bytes / cell,
                       shape->copies};
    const Grid grid = {gpu_function(gpu, race->serial->module, WM_RACE_KERNEL),
                       shared ? shape->tables : each / shape->copies / WM_BLOCK, WM_BLOCK,
                       shared ? shape->addresses * shape->stride_bytes : 0};
    const gint64 started = g_get_monotonic_time();
    for (guint table = 0; table < (shared ? 1 : shape->tables); table++) {
        gpu_launch(gpu, grid, &args);
        args.table += tables->len / shape->tables;
        args.steps += each * sizeof *steps;
        args.returned += each * sizeof(wm_u64);
    }
    gpu_wait(gpu);
    const double seconds = (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC;
    gpu_download(gpu, tables->data, BUFFER_TABLE, tables->len);
    g_autofree wm_u64 *returned = race->serial->types->returns_old ? g_new(wm_u64, operations->len) : NULL;
    if (returned)
        gpu_download(gpu, returned, BUFFER_RESULTS, operations->len * sizeof *returned);
    for (guint i = 0; returned && i < operations->len; i++)
        g_array_index(operations, Applied, i).returned = returned[i];
    return seconds;
}

/* Returns the time of its launches. */
static double run_race(const Race *race, RaceShape wanted) {
    const Serial *serial = race->serial;
    const RaceShape shape = fitted(race, wanted);
    Mismatch *mismatch = &race->report->check.mismatch;
    const WmField cell = {.size = serial->types->result.size};
    const guint apart = serial->needs->shared ? cell.size : shape.stride_bytes,
                cells = shape.tables * shape.addresses, chains = shape.tables * shape.hot;
    g_autoptr(GByteArray) rows = mismatch->certain || serial->gpu->error
                                     ? NULL
                                     : recipe_rows(serial, race->recipe, shape.depth, shape.depth);
    if (!rows)
        return 0;
    g_autoptr(GArray) operations = deal(&shape, serial->job->seed + race->report->contended);
    g_autoptr(GByteArray) tables = g_byte_array_new_take(g_malloc0((gsize)cells * apart), (gsize)cells * apart);
    g_autofree guint8 **place = g_new(guint8 *, chains);
    g_autofree wm_u64 *final = g_new(wm_u64, chains);
    const wm_u64 untouched = row_old(serial->types, rows, 0);
    for (gsize i = 0; i < cells; i++)
        field_set_bits(cell, tables->data + i * apart, untouched);
    for (guint chain = 0; chain < chains; chain++) {
        place[chain] =
            tables->data +
            (gsize)(chain / shape.hot * shape.addresses + address_of(&shape, chain % shape.hot)) * apart;
        field_set_bits(cell, place[chain], row_old(serial->types, rows, chain % RECIPE_COLUMNS));
    }
    const double seconds = launch(race, &shape, rows, operations, tables);
    for (guint chain = 0; chain < chains; chain++) {
        final[chain] = field_bits(cell, place[chain]);
        field_set_bits(cell, place[chain], untouched);
    }
    const RaceOutcome outcome = {rows, RECIPE_COLUMNS, chains, operations, final};
    bool judged = race->commutes && judge_final(serial, &outcome, mismatch);
    if (serial->types->returns_old)
        judge_history(serial, &outcome, mismatch);
    for (gsize i = 0; i < cells && !serial->gpu->error && !mismatch->certain; i++)
        if (field_bits(cell, tables->data + i * apart) != untouched)
            report_race(serial, mismatch, 0, field_bits(cell, tables->data + i * apart), untouched);
    race->report->contended += judged || serial->types->returns_old ? operations->len : 0;
    return seconds;
}

/* Only the last changes decide a maximum, so it needs many cells with few operations each. A sum needs many
 * operations, and several by each thread. */
static void race_on_own_table(const Race *race) {
    const Contention *contention = race->contention;
    const guint addresses = contention->spread.addresses ? contention->spread.addresses : WM_BLOCK,
                hot = power_below(MIN(addresses, WM_BLOCK));
    run_race(race, (RaceShape){CLAMP(64 / hot, 4, 16), hot, MAX(2 * WM_BLOCK / hot, 8), 1, addresses,
                               contention->stride_bytes});
    run_race(race, (RaceShape){1, hot, MIN(8 * DEEPEST / hot, DEEPEST), WM_MEMORY_COPIES, addresses,
                               contention->stride_bytes});
}

static void race_in_crowds(const Race *race) {
    const Serial *serial = race->serial;
    const guint resident = (guint)(serial->gpu->info.sms * serial->gpu->info.threads_per_sm),
                cell = serial->types->result.size;
    if (serial->needs->shared) {
        run_race(race, (RaceShape){power_below((guint)serial->gpu->info.sms), WM_WARP, 2 * WM_WARP,
                                   WM_MEMORY_COPIES, WM_WARP, cell});
        return;
    }
    for (guint threads = power_below(resident) / 64; threads <= resident; threads *= 8) {
        const guint hot = power_below(CLAMP(threads / WM_BLOCK, 1, serial->needs->stated.max_addresses));
        if (run_race(race, (RaceShape){1, hot, CLAMP(threads / hot, WM_BLOCK, DEEPEST), 1, hot, cell}) >
            CROWD_SECONDS)
            return;
    }
}

/* Where no recipe makes the final memory tell, the values that are returned still may. */
void check_races(const Serial *serial, const Contention *contention, bool in_full, AtomicReport *report) {
    guint suited = 0;
    for (Recipe recipe = 0; recipe < RECIPES && suited < (in_full ? MOST_RECIPES : 1); recipe++) {
        if (recipe == RECIPE_SENTINEL && (suited || !in_full || !serial->types->returns_old))
            continue;
        const RecipeFit fit = recipe_fit(serial, recipe);
        const Race race = {serial, contention, report, recipe, fit.commutes};
        const bool suits = fit.commutes && (fit.activity >= 0.25 || (recipe == RECIPE_ONE_VALUE && !suited));
        if (suits || (serial->types->returns_old && (recipe <= RECIPE_SENTINEL || recipe == RECIPE_TIMED)))
            race_on_own_table(&race);
        if (suits && suited++ == 0 && in_full)
            race_in_crowds(&race);
    }
    if (in_full && serial->types->returns_old)
        race_on_own_table(&(Race){serial, contention, report, RECIPE_HOSTILE});
}
