/* What a timed loop's cells start from, and which values they meet. Nothing is known of the operation but what
 * trials of its own code show, in the worker. */
#pragma once

#include "kinds/atomic/feed_abi.h"
#include "kinds/atomic/serial.h"

/* A plain record, which crosses the socket as it is. */
typedef struct {
    wm_u64 fresh; /* a cell's bits */
    Range values;
    WmArrangement arrangement;
    bool idempotent; /* a value changes a cell once at most, as in a maximum */
} CellFeed;

/* Of CellFeed, and never empty. The first has the timed domain's values. The others have small ones within the
 * domain, for a sum that those would saturate. */
GArray *cell_feed_candidates(const Serial *serial, ValueOrder order);

/* All but the addresses. Each `draw` gives other random values. */
WmDrawArgs cell_feed_draw_args(const CellFeed *feed, const OperationJob *job, guint threads, guint draw);

enum { FEED_TRIALS = 256 };

/* How often a value changes these FEED_TRIALS cells, as a share of how often it changes a fresh one. */
double cell_feed_liveliness(const Serial *serial, const CellFeed *feed, const wm_u64 *cells);

/* The fresh cell and the range of the values, as "old=0, value=-1..1". */
char *cell_feed_format(const CellFeed *feed, const Signature *signature);
