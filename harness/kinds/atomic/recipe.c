#include "kinds/atomic/recipe.h"

#include "kinds/operation/rows.h"
#include "kinds/operation/samples.h"
#include "values/hostile_abi.h"

#include <math.h>
#include <string.h>

enum { FEWEST_RUNGS = 8, SMALL_RUNGS = 16, FIT_DEPTH = 8 };

/* The values that a field takes, in rising order: rungs 0 to `last`. A float's lie on a grid, near zero. */
typedef struct {
    WmField field;
    wm_u64 last, zero; /* the second is the rung nearest to zero */
    wm_u64 first_ordinal;
    double first, grid;
} Ladder;

typedef struct {
    double low, high;
} Window;

static Window window_of(const Range *range, WmField field) {
    const double low = range->bounded ? wm_real(field, field_bits(field, range->low.bytes)) : -INFINITY,
                 high = range->bounded ? wm_real(field, field_bits(field, range->high.bytes)) : INFINITY;
    const double reach = fmin(fmax(2 * fmax(low, -high), 8), wm_real(field, wm_infinity(field) - 1));
    return (Window){fmax(low, -reach), fmin(high, reach)};
}

/* The bits of the coarsest float in a row; 0 if the cell has none. */
static int precision_of(const WmSignature *types) {
    int least = 0;
    for (guint i = 0; i < types->operands && (least || i == 0); i++)
        for (const WmField *field = types->operand[i].field;
             field < types->operand[i].field + types->operand[i].fields; field++)
            if (wm_is_floating(field->kind))
                least = MIN(least ? least : G_MAXINT, (int)wm_mantissa_bits(field->kind) + 1);
    return least;
}

/* The finest power of two on which every partial sum of `depth` values is exact. */
static double grid_for(const Operation *operation, guint depth) {
    const WmSignature *types = &operation->signature.types;
    double most[2] = {0};
    for (guint i = 0; i < 2; i++)
        for (const WmField *field = types->operand[i].field;
             field < types->operand[i].field + types->operand[i].fields; field++) {
            Window window = wm_is_floating(field->kind) ? window_of(&operation->domain.range[i], *field)
                                                        : (Window){0, SMALL_RUNGS};
            most[i] = fmax(most[i], fmax(window.high, -window.low));
        }
    int exponent = 0;
    frexp(most[0] + depth * most[1], &exponent);
    return ldexp(1, exponent - (precision_of(types) ? precision_of(types) : 24));
}

static Ladder ladder_of(const Range *range, WmField field, double grid) {
    if (!wm_is_floating(field.kind)) {
        const wm_u64 first = range_first(range, field), last = range_last(range, field);
        return (Ladder){field, last - first, CLAMP(wm_ordinal(field, 0), first, last) - first, first};
    }
    const Window window = window_of(range, field);
    double first = ceil(window.low / grid) * grid;
    if (!(first <= window.high)) {
        first = window.low;
        grid = fmax((window.high - window.low) / (1 << 16), G_MINDOUBLE);
    }
    const double last = fmin(fmax(floor((window.high - first) / grid), 0), 0x1p53);
    return (Ladder){field, (wm_u64)last, (wm_u64)fmin(fmax(-first / grid, 0), last), .first = first,
                    .grid = grid};
}

guint recipe_depth(const Operation *operation, guint wanted) {
    const WmField field = operation->signature.types.operand[1].field[0];
    const Window window =
        wm_is_floating(field.kind) ? window_of(&operation->domain.range[1], field) : (Window){0};
    guint depth = wanted;
    while (depth > FIT_DEPTH && window.high > window.low &&
           (window.high - window.low) / grid_for(operation, depth) < FEWEST_RUNGS)
        depth /= 2;
    return depth;
}

static wm_u64 rung_bits(const Ladder *ladder, wm_u64 rung) {
    return wm_is_floating(ladder->field.kind)
               ? real_bits(ladder->field, ladder->first + (double)rung * ladder->grid)
               : wm_from_ordinal(ladder->field, ladder->first_ordinal + rung);
}

typedef struct {
    Recipe recipe;
    guint column, step, steps;
    bool is_old;
    wm_u64 random; /* the same for all the rows of a column in RECIPE_ONE_VALUE */
} Portion;

/* Columns differ in the part that they climb, which suits an operation on magnitudes too. */
static wm_u64 climbing_rung(const Ladder *ladder, Portion portion) {
    const guint part = portion.column % 4, passed = portion.is_old ? 0 : portion.step + 1;
    const wm_u64 from = part == 1 ? ladder->zero : 0, to = part == 2 ? ladder->zero : ladder->last;
    const wm_u64 span = from < to ? to - from : ladder->last,
                 risen = (wm_u64)((unsigned __int128)span * passed / portion.steps);
    return (from < to ? from : 0) + (portion.recipe == RECIPE_RISING ? risen : span - risen);
}

/* Each bit is some step's own, and the steps between repeat the first. */
static wm_u64 bit_pattern(const Ladder *ladder, Portion portion) {
    const WmField field = ladder->field;
    const guint width = MAX(wm_bit_length(ladder->last), 1), apart = (portion.steps + width - 1) / width;
    const wm_u64 bit =
        portion.is_old
            ? 0
            : 1ULL << ((portion.step % apart ? 0 : portion.step / apart) + 5 * portion.column) % width;
    return (portion.recipe == RECIPE_SETTING ? bit : ~bit) & wm_ones(MIN(width, 8U * field.size));
}

static wm_u64 portion_bits(const Ladder *ladder, Portion portion) {
    const wm_u64 small = MIN(ladder->last, SMALL_RUNGS), above = MIN(ladder->last - ladder->zero, small);
    switch (portion.recipe) {
    case RECIPE_RISING:
    case RECIPE_FALLING: return rung_bits(ladder, climbing_rung(ladder, portion));
    case RECIPE_SETTING:
    case RECIPE_CLEARING:
        return wm_is_floating(ladder->field.kind) ? rung_bits(ladder, ladder->zero)
                                                  : bit_pattern(ladder, portion);
    case RECIPE_SMALL: return rung_bits(ladder, ladder->zero + above - portion.random % MAX(small, 1));
    default:
        return rung_bits(ladder,
                         ~ladder->last ? wm_high_product(portion.random, ladder->last + 1) : portion.random);
    }
}

static void fill_field(GByteArray *rows, const OperationJob *job, guint operand, WmField field, Portion portion,
                       double grid) {
    const WmSignature *types = &job->operation.signature.types;
    const Range *range = &job->operation.domain.range[operand];
    const Ladder ladder = ladder_of(range, field, grid);
    for (guint row = 0; row < portion.steps * RECIPE_COLUMNS; row++) {
        guint8 *value = rows->data + row * row_size(types) + row_offset(types, operand);
        portion.column = row % RECIPE_COLUMNS;
        portion.step = row / RECIPE_COLUMNS;
        portion.random = wm_scramble((wm_u64)job->seed << 32 |
                                     (portion.recipe == RECIPE_ONE_VALUE && operand ? 0 : row << 10) |
                                     (guint)field.offset << 1 | operand);
        field_set_bits(field, value, portion_bits(&ladder, portion));
        range_wrap(range, field, value);
    }
}

static double number_in(WmField field, const guint8 *value) {
    const wm_u64 bits = field_bits(field, value);
    return wm_is_floating(field.kind) ? wm_real(field, bits)
           : field.kind == WM_SIGNED  ? (double)(gint64)wm_number(field, bits, 0).low
                                      : (double)bits;
}

/* Integers count too where they may be what is added: in a value that has no float. */
static bool sums_exactly(const WmSignature *types, const GByteArray *rows, guint depth) {
    double most[2] = {0}, grid = INFINITY;
    for (guint i = 0; i < 2; i++)
        for (const WmField *field = types->operand[i].field;
             field < types->operand[i].field + types->operand[i].fields; field++)
            for (gsize at = row_offset(types, i);
                 at < rows->len && (wm_is_floating(field->kind) || types->operand[i].fields == 1);
                 at += row_size(types)) {
                const double size = fabs(number_in(*field, rows->data + at));
                most[i] = isfinite(size) ? fmax(most[i], size) : INFINITY;
                grid = size > 0 ? fmin(grid, ldexp(1, ilogb(size))) : grid;
                while (isfinite(size) && size > 0 && size / grid != floor(size / grid))
                    grid /= 2;
            }
    return most[0] + depth * most[1] <= ldexp(grid, precision_of(types));
}

/* The timed values are where every row starts, so a field too wide for a ladder keeps those. */
GByteArray *recipe_rows(const Serial *serial, Recipe recipe, guint steps, guint depth) {
    const OperationJob *job = serial->job;
    const WmSignature *types = serial->types;
    const GByteArray *source = recipe == RECIPE_HOSTILE ? samples_hostile(job) : samples_timed(job);
    const gsize size = row_size(types);
    const guint8 *drawn = source->data + source->len - WM_TIMED_ROWS * size;
    /* What the hardware returns of a hostile float need not be what it leaves. */
    if (recipe == RECIPE_HOSTILE && precision_of(types))
        return NULL;
    g_autoptr(GByteArray) rows = g_byte_array_new();
    for (guint row = 0; row < steps * RECIPE_COLUMNS; row++)
        g_byte_array_append(rows, drawn + (recipe == RECIPE_ONE_VALUE ? 0 : row % WM_TIMED_ROWS) * size,
                            (guint)size);
    for (guint i = 0; i < 2 && recipe != RECIPE_TIMED && recipe != RECIPE_HOSTILE; i++)
        for (const WmField *field = types->operand[i].field;
             field < types->operand[i].field + types->operand[i].fields; field++)
            if (field->size <= sizeof(wm_u64))
                fill_field(rows, job, i, *field, (Portion){recipe, .steps = steps, .is_old = i == 0},
                           grid_for(&job->operation, depth));
    for (gsize at = 0; at < rows->len && recipe == RECIPE_SENTINEL; at += size)
        field_set_bits((WmField){.size = types->result.size}, rows->data + at, serial->sentinel);
    rows_constrain(serial->gpu, job, rows);
    return may_regroup(serial->needs) && precision_of(types) && !sums_exactly(types, rows, depth)
               ? NULL
               : g_steal_pointer(&rows);
}

/* Each column is run forwards, backwards, and without its last step. */
RecipeFit recipe_fit(const Serial *serial, Recipe recipe) {
    g_autoptr(GByteArray) rows = recipe_rows(serial, recipe, FIT_DEPTH, FIT_DEPTH);
    g_auto(Chains) chains = chains_new();
    if (!rows)
        return (RecipeFit){0};
    for (guint column = 0; column < RECIPE_COLUMNS; column++) {
        guint forwards[FIT_DEPTH], backwards[FIT_DEPTH];
        for (guint step = 0; step < FIT_DEPTH; step++)
            forwards[step] = backwards[FIT_DEPTH - 1 - step] = recipe_row(column, step);
        chains_add(&chains, row_old(serial->types, rows, column), forwards, FIT_DEPTH);
        chains_add(&chains, row_old(serial->types, rows, column), backwards, FIT_DEPTH);
        chains_add(&chains, row_old(serial->types, rows, column), forwards, FIT_DEPTH - 1);
    }
    g_autofree wm_u64 *final = serial_run(serial, rows, &chains);
    RecipeFit fit = {true};
    for (const wm_u64 *three = final; three < final + chains.initial->len; three += 3) {
        fit.commutes &= three[0] == three[1];
        fit.activity += (double)(three[0] != three[2]) / RECIPE_COLUMNS;
    }
    return fit;
}
