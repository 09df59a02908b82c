/* In the worker: judges what contending threads did, by what one thread does with the same operations. */
#pragma once

#include "kinds/atomic/serial.h"

typedef struct {
    guint chain, row;
    wm_u64 returned;
} Applied;

/* Chain c is the operations on one cell, which began with the old value of row c % `first_rows`. */
typedef struct {
    const GByteArray *rows;
    guint first_rows, chains;
    const GArray *operations; /* of Applied */
    const wm_u64 *final;      /* of each chain */
} RaceOutcome;

void report_race(const Serial *serial, Mismatch *mismatch, guint operations, wm_u64 got, wm_u64 expected);

/* False if a cell differs, but could do so by the order of its operations. */
bool judge_final(const Serial *serial, const RaceOutcome *outcome, Mismatch *mismatch);

/* The values that were returned must fit some serial order. */
void judge_history(const Serial *serial, const RaceOutcome *outcome, Mismatch *mismatch);
