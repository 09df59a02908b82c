/* Launches of wm::contend, in the worker. */
#pragma once

#include "device/timed_kernel.h"
#include "kinds/atomic/feed.h"

typedef struct {
    Gpu *gpu;
    const OperationJob *job;
    const Contention *contention;
    const Module *module;
    const char *kernel; /* its name there */
    bool roams;
    bool fixed_work; /* as the audit has it */
    bool has_tables; /* of its own, in its module */
    CellFeed feed;
    guint threads;
} Contender;

typedef enum {
    FORM_REPEATED, /* every thread repeats its operations, so that the start of a launch cancels */
    FORM_FRESH     /* it does them once, on fresh cells */
} AtomicForm;

/* FORM_FRESH has a kernel of its own, in a throughput loop's module. */
Contender contender_in_form(const Contender *contender, AtomicForm form);

guint most_threads(const Gpu *gpu, const Contention *contention);

/* Makes draw 0 of its values. Call it whenever the feed or the threads have changed. */
void contender_load(const Contender *contender);

/* Queues the making of other values, after contender_load. */
void contender_draw(const Contender *contender, guint draw);

/* One round, with its table and the variant's own at a place that the number decides. Placement 0 begins
 * BUFFER_TABLE. */
TimedKernel contender_kernel(const Contender *contender, guint placement);

/* What the last launch left in the cells of FEED_TRIALS of its operations, at placement 0. */
wm_u64 *contender_cells(const Contender *contender);
