/* In the worker: runs a memory operation's own code with no contention. What it leaves in a cell then is the
 * standard for what it leaves when threads contend. */
#pragma once

#include "device/driver.h"
#include "kinds/atomic/verify.h"

/* A memory operation's row is a cell's old value, which has a slot of one word, and then the value applied. */
enum { VALUE_OFFSET = sizeof(wm_u64) };

/* Cells, and the operations on each in their order. */
typedef struct {
    GArray *initial; /* of wm_u64 */
    GArray *starts;  /* of guint: where each chain begins in `order`, and where the last ends */
    GArray *order;   /* of guint: the rows whose values are applied */
} Chains;

Chains chains_new(void);
void chains_clear(Chains *chains);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Chains, chains_clear)

void chains_add(Chains *chains, wm_u64 initial, const guint *rows, guint count);

static inline wm_u64 row_old(const WmSignature *types, const GByteArray *rows, gsize row) {
    return field_bits((WmField){.size = types->result.size}, rows->data + row * row_size(types));
}

/* What leaves a value as it is: in a sum, a maximum, a minimum, an AND and a product. */
typedef enum { NEUTRAL_ZERO, NEUTRAL_LOWEST, NEUTRAL_HIGHEST, NEUTRAL_ALL_BITS, NEUTRAL_ONE, NEUTRALS } Neutral;

wm_u64 neutral_bits(WmField field, Neutral which);

typedef enum {
    SPARES_IDLE,  /* threads that have no operation wait */
    SPARES_DUMP,  /* they work on a cell that nobody reads, for code that needs all the lanes of a warp */
    SPARES_FILL,  /* where there is one cell only, they apply a value that changes nothing */
    SPARES_ABSENT /* where there is no such value either, the block is one thread */
} Spares;

typedef struct {
    Gpu *gpu;
    const OperationJob *job;
    const WmSignature *types;
    const Module *module;
    const SerialNeeds *needs;
    Spares spares;
    Value filler;
    wm_u64 sentinel; /* the old value that the operation was most often seen to change */
} Serial;

Serial serial_new(Gpu *gpu, const OperationJob *job, const Module *module, const SerialNeeds *needs);

void serial_find_sentinel(Serial *serial, const GByteArray *rows);

/* What each chain leaves in its cell. */
wm_u64 *serial_run(const Serial *serial, const GByteArray *rows, const Chains *chains);

/* What each row's value leaves in a cell that held the row's old value. */
wm_u64 *serial_run_each(const Serial *serial, const GByteArray *rows);
