#include "kinds/atomic/serial.h"

#include "values/inputs.h"

#include <math.h>
#include <string.h>

enum { MOST_BLOCKS = 32, NEUTRAL_TRIALS = 64 };

Chains chains_new(void) {
    return (Chains){g_array_new(FALSE, FALSE, sizeof(wm_u64)),
                    g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint)), 1),
                    g_array_new(FALSE, FALSE, sizeof(guint))};
}

void chains_clear(Chains *chains) {
    g_array_unref(chains->initial);
    g_array_unref(chains->starts);
    g_array_unref(chains->order);
}

void chains_add(Chains *chains, wm_u64 initial, const guint *rows, guint count) {
    g_array_append_val(chains->initial, initial);
    g_array_append_vals(chains->order, rows, count);
    g_array_append_val(chains->starts, chains->order->len);
}

/* Cells that are narrower than an atomic get a word each, and take each place in it by turns. What an operation
 * does to a cell's neighbour then shows under contention. */
static guint serial_stride(const Serial *serial) {
    const guint cell = serial->types->result.size;
    return cell < sizeof(wm_u32) && !serial->needs->stated.has_steps ? (guint)sizeof(wm_u32) / cell + 1 : 1;
}

/* Steps may keep sums by a cell's number, so a variant that has them gets one table, and one block. */
wm_u64 *serial_run(const Serial *serial, const GByteArray *rows, const Chains *chains) {
    Gpu *gpu = serial->gpu;
    const guint count = chains->initial->len, addresses = MIN(serial->needs->stated.max_addresses, WM_BLOCK);
    g_autoptr(GByteArray) lists = g_byte_array_new();
    g_byte_array_append(lists, (const guint8 *)chains->initial->data, count * (guint)sizeof(wm_u64));
    g_byte_array_append(lists, (const guint8 *)chains->starts->data, (count + 1) * (guint)sizeof(guint));
    g_byte_array_append(lists, (const guint8 *)chains->order->data, chains->order->len * (guint)sizeof(guint));
    WmSerialArgs args = {.table = gpu_buffer(gpu, BUFFER_TABLE, sizeof(wm_u64) * MOST_BLOCKS * WM_BLOCK),
                         .values = gpu_upload(gpu, BUFFER_ROWS, rows->data, rows->len),
                         .initial = gpu_upload(gpu, BUFFER_TALLY, lists->data, lists->len),
                         .final = gpu_buffer(gpu, BUFFER_RESULTS, count * sizeof(wm_u64)),
                         .chains = count,
                         .stride = serial_stride(serial),
                         .addresses = addresses,
                         .owners = addresses - (serial->spares == SPARES_DUMP),
                         .spares_work = serial->spares == SPARES_DUMP || serial->spares == SPARES_FILL};
    args.starts = args.initial + count * sizeof(wm_u64);
    args.order = args.starts + (count + 1) * sizeof(guint);
    memcpy(args.filler, serial->spares == SPARES_FILL ? serial->filler.bytes : rows->data + VALUE_OFFSET,
           row_size(serial->types) - VALUE_OFFSET);
    gpu_launch(gpu,
               (Grid){gpu_function(gpu, serial->module, WM_CHECK_KERNEL),
                      serial->needs->stated.has_steps
                          ? 1
                          : CLAMP((count + args.owners - 1) / args.owners, 1, MOST_BLOCKS),
                      serial->spares == SPARES_ABSENT ? 1 : WM_BLOCK, WM_BLOCK * sizeof(wm_u64)},
               &args);
    gpu_wait(gpu);
    gpu_still_busy(gpu);
    wm_u64 *final = g_new(wm_u64, count);
    gpu_download(gpu, final, BUFFER_RESULTS, count * sizeof *final);
    return final;
}

wm_u64 *serial_run_each(const Serial *serial, const GByteArray *rows) {
    g_auto(Chains) chains = chains_new();
    for (guint row = 0; row < rows->len / row_size(serial->types); row++)
        chains_add(&chains, row_old(serial->types, rows, row), &row, 1);
    return serial_run(serial, rows, &chains);
}

/* A vote for the majority. Without one, any old value that changed will do. */
void serial_find_sentinel(Serial *serial, const GByteArray *rows) {
    g_autofree wm_u64 *after = serial_run_each(serial, rows);
    for (gsize row = 0, lead = 0; row < rows->len / row_size(serial->types); row++) {
        const wm_u64 old = row_old(serial->types, rows, row);
        if (after[row] == old)
            continue;
        serial->sentinel = lead ? serial->sentinel : old;
        lead = serial->sentinel == old ? lead + 1 : lead - 1;
    }
}

/* Only -0 leaves both zeros of a float sum as they are. */
wm_u64 neutral_bits(WmField field, Neutral which) {
    const double reals[NEUTRALS] = {-0.0, -INFINITY, INFINITY, 0, 1};
    const wm_u64 integers[NEUTRALS] = {0, wm_from_ordinal(field, 0), wm_from_ordinal(field, ~0ULL), ~0ULL, 1};
    return wm_is_floating(field.kind) ? real_bits(field, reals[which]) : integers[which];
}

/* A few cells may change, as one does that holds a subnormal which the hardware flushes. */
static bool find_neutral(Serial *serial) {
    const WmType *type = &serial->types->operand[1];
    const gsize size = row_size(serial->types);
    g_autoptr(GByteArray) rows =
        inputs_timed(serial->types, &serial->job->operation.domain, 0, serial->job->seed);
    g_byte_array_set_size(rows, (guint)(NEUTRAL_TRIALS * size));
    for (Neutral which = 0; which < NEUTRALS; which++) {
        for (const WmField *field = type->field; field < type->field + type->fields; field++)
            field_set_bits(*field, serial->filler.bytes, neutral_bits(*field, which));
        for (gsize at = 0; at < rows->len; at += size)
            memcpy(rows->data + at + VALUE_OFFSET, serial->filler.bytes, size - VALUE_OFFSET);
        g_autofree wm_u64 *after = serial_run_each(serial, rows);
        guint changed = 0;
        for (gsize i = 0; i < NEUTRAL_TRIALS; i++)
            changed += !value_agrees(&serial->types->result, (const guint8 *)&after[i], rows->data + i * size,
                                     (WmTolerance){0});
        if (changed <= NEUTRAL_TRIALS / 16)
            return true;
    }
    return false;
}

Serial serial_new(Gpu *gpu, const OperationJob *job, const Module *module, const SerialNeeds *needs) {
    Serial serial = {gpu,
                     job,
                     &job->operation.signature.types,
                     module,
                     needs,
                     !needs->facts.collective          ? SPARES_IDLE
                     : needs->stated.max_addresses > 1 ? SPARES_DUMP
                                                       : SPARES_FILL};
    if (serial.spares == SPARES_FILL && !find_neutral(&serial))
        serial.spares = needs->stated.has_steps ? SPARES_IDLE : SPARES_ABSENT;
    return serial;
}
