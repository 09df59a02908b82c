#include "kinds/atomic/feed.h"

#include "kinds/operation/rows.h"
#include "kinds/operation/samples.h"

#include <string.h>

enum { START_TRIALS = 32 };

/* Of a range that has no ends or infinite ones, a float's span takes the finite part. */
static WmSpan span_of(const Range *range, WmField field) {
    wm_u64 first = range_first(range, field), last = range_last(range, field);
    if (wm_is_floating(field.kind)) {
        const wm_u64 largest = wm_infinity(field) - 1, least = wm_ordinal(field, largest | wm_sign_bit(field)),
                     most = wm_ordinal(field, largest);
        first = CLAMP(first, least, most);
        last = CLAMP(last, least, most);
    }
    return (WmSpan){field, wm_is_floating(field.kind) && range->bounded, wm_from_ordinal(field, first),
                    wm_from_ordinal(field, last)};
}

WmDrawArgs cell_feed_draw_args(const CellFeed *feed, const OperationJob *job, guint threads, guint draw) {
    const WmType *type = &job->operation.own.operand[1];
    WmDrawArgs args = {.fresh = feed->fresh,
                       .seed = wm_scramble((wm_u64)job->seed << 32 | draw),
                       .threads = threads,
                       .arrangement = feed->arrangement};
    for (const WmField *field = type->field; field < type->field + type->fields; field++)
        if (field->size <= sizeof(wm_u64))
            args.span[args.spans++] = span_of(&feed->values, *field);
    return args;
}

char *cell_feed_format(const CellFeed *feed, const Signature *signature) {
    Signature values = {{.operands = 1, .operand = {signature->types.operand[1]}}};
    COPY_TEXT(values.name[0], signature->name[1]);
    g_autofree char *fresh = value_format(&signature->types.result, (const guint8 *)&feed->fresh),
                    *range = domain_format(&(Domain){{feed->values}}, &values);
    return g_strdup_printf("%s=%s, %s", signature->name[0], fresh, range);
}

/* A small draw, with the fresh cell for each old value. */
static GByteArray *trial_rows(const Serial *serial, const CellFeed *feed, guint count) {
    const gsize size = row_size(serial->types);
    const WmDrawArgs args = cell_feed_draw_args(feed, serial->job, count / WM_MEMORY_COPIES, 0);
    GByteArray *rows =
        g_byte_array_append(g_byte_array_new(), samples_timed(serial->job)->data, count * (guint)size);
    for (guint row = 0; row < count; row++) {
        memcpy(rows->data + row * size, &feed->fresh, sizeof feed->fresh);
        wm_draw_value(&args, row, rows->data + row * size + VALUE_OFFSET);
    }
    rows_constrain(serial->gpu, serial->job, rows);
    return rows;
}

/* Of START_TRIALS values. */
typedef struct {
    guint changed;  /* the fresh cell, */
    guint kept;     /* became the cell's own, */
    guint followed; /* and left it for another to change */
} StartTrial;

/* Each value meets a fresh cell, and is followed by the one that lies `ahead` of it in the draw. WM_CONSTRAIN
 * may replace the feed's fresh cell. */
static StartTrial try_start(const Serial *serial, CellFeed *feed, guint ahead) {
    g_autoptr(GByteArray) rows = trial_rows(serial, feed, START_TRIALS);
    g_auto(Chains) chains = chains_new();
    feed->fresh = row_old(serial->types, rows, 0);
    for (guint row = 0; row < START_TRIALS; row++)
        for (guint length = 1; length <= 2; length++)
            chains_add(&chains, feed->fresh, (const guint[]){row, MIN(row + ahead, START_TRIALS - 1)}, length);
    g_autofree wm_u64 *final = serial_run(serial, rows, &chains);
    StartTrial trial = {0};
    for (gsize row = 0; row < START_TRIALS; row++) {
        const wm_u64 once = final[2 * row], twice = final[2 * row + 1];
        trial.changed += once != feed->fresh;
        trial.kept +=
            memcmp(&once, rows->data + row * row_size(serial->types) + VALUE_OFFSET, sizeof once) == 0;
        trial.followed += twice != once;
    }
    return trial;
}

/* Zero, or with `neutral` that, as nearly as the range allows. */
static wm_u64 start_within(const Range *range, const WmType *type, const Neutral *neutral) {
    guint8 cell[sizeof(wm_u64)] = {0};
    for (const WmField *field = type->field; field < type->field + type->fields; field++) {
        field_set_bits(*field, cell, neutral ? neutral_bits(*field, *neutral) : 0);
        const wm_u64 ordinal = wm_ordinal(*field, field_bits(*field, cell)), first = range_first(range, *field),
                     last = range_last(range, *field);
        field_set_bits(*field, cell, wm_from_ordinal(*field, CLAMP(ordinal, first, last)));
    }
    return field_bits((WmField){.size = sizeof cell}, cell);
}

/* A cell starts from whatever most values change, and best of all from what they replace. */
static CellFeed with_best_start(const Serial *serial, const Range *values) {
    const Operation *operation = &serial->job->operation;
    const Range *range =
        (serial->needs->stated.pins_old ? &operation->timed_domain : &operation->domain)->range;
    CellFeed best = {start_within(range, &serial->types->result, NULL), *values};
    StartTrial most = try_start(serial, &best, 0);
    for (Neutral neutral = 0; neutral < NEUTRALS && most.kept < START_TRIALS; neutral++) {
        CellFeed feed = {start_within(range, &serial->types->result, &neutral), *values};
        const StartTrial trial = try_start(serial, &feed, 0);
        if (trial.changed + trial.kept > most.changed + most.kept) {
            best = feed;
            most = trial;
        }
    }
    best.idempotent = most.followed == 0;
    return best;
}

/* The part of `values` from `low` to `high`. False if there is none. */
static bool narrow_values(const Operation *operation, Range *values, const char *low, const char *high) {
    g_autofree char *text = g_strdup_printf("%s=%s..%s", operation->signature.name[1], low, high);
    Domain narrowed = {0};
    const Domain allowed = {{{0}, *values}};
    if (!domain_parse(&narrowed, &operation->signature, text, NULL) ||
        !domain_narrow(&narrowed, &allowed, &operation->signature.types))
        return false;
    *values = narrowed.range[1];
    return true;
}

/* Upwards for a maximum and downwards for a minimum. One that compares magnitudes needs a range without signs.
 */
static void make_rising(const Serial *serial, CellFeed *feed) {
    const WmField field = serial->types->operand[1].field[0];
    CellFeed whole = *feed, unsigned_part = *feed;
    if (field.kind != WM_UNSIGNED && field.size <= sizeof(wm_u64)) {
        const wm_u64 high = span_of(&feed->values, field).high;
        g_autofree char *top = value_format(&(WmType){.fields = 1, .field = {field}}, (const guint8 *)&high);
        narrow_values(&serial->job->operation, &unsigned_part.values, "0", top);
    }
    guint most = 0;
    feed->arrangement = WM_ASCENDING;
    for (guint way = 0; way < 4; way++) {
        CellFeed sorted = way < 2 ? whole : unsigned_part;
        sorted.arrangement = way % 2 ? WM_DESCENDING : WM_ASCENDING;
        const guint followed = try_start(serial, &sorted, 1).followed;
        if (followed > most) {
            *feed = sorted;
            most = followed;
        }
    }
}

static bool straddles_zero(const Range *range, WmField field) {
    return field.kind != WM_UNSIGNED && (field_bits(field, range->low.bytes) & wm_sign_bit(field)) &&
           !(field_bits(field, range->high.bytes) & wm_sign_bit(field));
}

/* Values of both signs keep a sum small for long, and those that cancel keep it so for good. */
static void add_small(const Serial *serial, ValueOrder order, GArray *feeds) {
    const Operation *operation = &serial->job->operation;
    const WmField field = serial->types->operand[1].field[0];
    const bool is_real = wm_is_floating(field.kind), mixed = order == ORDER_RANDOM && field.kind != WM_UNSIGNED;
    Range values = operation->domain.range[1];
    if (field.size > sizeof(wm_u64) ||
        !narrow_values(operation, &values, is_real ? (mixed ? "-1" : "0") : (mixed ? "-8" : "1"),
                       is_real ? "1" : "8"))
        return;
    CellFeed feed = with_best_start(serial, &values);
    g_array_append_val(feeds, feed);
    feed.arrangement = WM_CANCELLING;
    if (straddles_zero(&values, field))
        g_array_append_val(feeds, feed);
}

GArray *cell_feed_candidates(const Serial *serial, ValueOrder order) {
    GArray *feeds = g_array_new(FALSE, FALSE, sizeof(CellFeed));
    const CellFeed timed = with_best_start(serial, &serial->job->operation.timed_domain.range[1]);
    g_array_append_val(feeds, timed);
    if (order != ORDER_SETTLED && !serial->needs->stated.pins_value)
        add_small(serial, order, feeds);
    for (guint i = 0; i < feeds->len && order == ORDER_RISING; i++)
        make_rising(serial, &g_array_index(feeds, CellFeed, i));
    return feeds;
}

double cell_feed_liveliness(const Serial *serial, const CellFeed *feed, const wm_u64 *cells) {
    g_autoptr(GByteArray) rows = trial_rows(serial, feed, FEED_TRIALS);
    g_auto(Chains) chains = chains_new();
    for (guint row = 0; row < FEED_TRIALS; row++) {
        chains_add(&chains, cells[row], &row, 1);
        chains_add(&chains, feed->fresh, &row, 1);
    }
    g_autofree wm_u64 *final = serial_run(serial, rows, &chains);
    double changed = 0, changed_fresh = 0;
    for (gsize row = 0; row < FEED_TRIALS; row++) {
        changed += final[2 * row] != cells[row];
        changed_fresh += final[2 * row + 1] != feed->fresh;
    }
    return changed_fresh > 0 ? changed / changed_fresh : 0;
}
