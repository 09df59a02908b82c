/* What the harness and the kernels of a memory operation agree on. Both compilers read this file. */
#ifndef WARPMARK_ATOMIC_ABI_H
#define WARPMARK_ATOMIC_ABI_H

#include "../operation/abi.h"

#define WM_RACE_KERNEL "wm_race"   /* operations that the harness has dealt out to contending threads */
#define WM_FRESH_KERNEL "wm_fresh" /* a throughput loop's operations, once on fresh cells */
#define WM_LOAD_KERNEL "wm_load"   /* a latency loop's load, without the operation */

enum {
    WM_PAGE = 4096,      /* a roaming loop moves its table this many bytes each trip, */
    WM_PAGES = 64,       /* round so many places */
    WM_MEMORY_COPIES = 8 /* addresses and values that a thread cycles through */
};

typedef enum { WM_CYCLIC, WM_UNIFORM, WM_ZIPF } WmKeys;

/* Runs of `lanes` threads go to one address, which `keys`, a WmKeys, picks. */
typedef struct {
    wm_u32 addresses, lanes, keys;
} WmSpread;

/* What a memory operation waits for before the next. */
typedef enum {
    WM_NO_WAIT,
    WM_ROUND_TRIP, /* the old value */
    WM_THEN_LOAD,  /* a load of the same address */
    WM_LOAD_ONLY   /* that load, without the operation */
} WmWait;

/* Operation `copy` of a thread applies value number copy * threads + thread.
 *
 * Only WM_FRESH_KERNEL has `rounds`, and in global memory one at most. With none it returns at once, and with
 * no `trips` its rounds do everything but the operations. */
typedef struct {
    wm_u64 table, values, returned, stamps;
    WmSpread spread;
    wm_u32 stride, rounds, trips, zero;
} WmMemoryArgs;

/* The arguments of WM_CHECK_KERNEL. A chain is the operations on one cell: those of chain c have the values of
 * rows order[starts[c]] to order[starts[c + 1] - 1]. */
typedef struct {
    wm_u64 table, values, order, starts, initial, final;
    wm_u32 chains, stride;
    wm_u32 addresses, owners; /* of a block's table, and the threads that have a cell of it to themselves */
    wm_u32 spares_work;       /* a thread with nothing to do applies `filler` to the last cell */
    wm_u64 filler[WM_MAX_BYTES / 8];
} WmSerialArgs;

typedef struct {
    wm_u32 address, row;
} WmRaceStep;

/* Thread t takes steps t, t + threads, and so on. */
typedef struct {
    wm_u64 table, values, steps, returned;
    wm_u32 addresses, stride, copies;
} WmRaceArgs;

/* Rank k of 1..count, with a chance of exactly 1/k times a constant: an even choice of octave, an even choice
 * within it, and rejection for the slope that is left. */
WM_SHARED wm_u32 wm_zipf_rank(wm_u64 random, wm_u32 count) {
    for (;; random = wm_scramble(random)) {
        wm_u32 floor = 1u << ((random >> 48) * wm_bit_length(count) >> 16);
        wm_u32 rank = floor + ((wm_u32)random & (floor - 1));
        if (rank <= count && (random >> 24 & 0xffffff) * rank < (wm_u64)floor << 24)
            return rank;
    }
}

/* The address of a thread's operation number `copy`. A table is shared by runs of `sharers` threads: a block,
 * or the grid. Where cyclic keys have more addresses than takers, successive copies move on to touch them all.
 */
WM_SHARED wm_u32 wm_address(WmSpread spread, wm_u32 thread, wm_u32 sharers, wm_u32 copy) {
    wm_u32 taker = thread % sharers / spread.lanes, takers = (sharers - 1) / spread.lanes + 1;
    if (spread.keys == WM_CYCLIC)
        return (spread.addresses > takers ? taker + copy * takers : taker) % spread.addresses;
    wm_u64 random = wm_scramble((wm_u64)(thread / spread.lanes) * WM_MEMORY_COPIES + copy);
    return spread.keys == WM_ZIPF ? wm_zipf_rank(random, spread.addresses) - 1
                                  : (wm_u32)((random >> 32) * spread.addresses >> 32);
}

#endif
