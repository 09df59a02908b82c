/* In the worker: the inputs of WM_COMPARE_KERNEL, which are the domain's own or hostile ones. */
#pragma once

#include "kinds/function/check.h"
#include "kinds/function/stretch.h"

typedef enum { FEED_SWEEP, FEED_SEARCH } FeedSource;

typedef struct {
    const FunctionCheck *check;
    WmCompareArgs args;
    WmGenerateArgs generate;
    Course course; /* the caller sets its time, and may cut its inputs */
} Feed;

/* Its course has no inputs if the source cannot serve this function. A stretch takes at most `bytes`. */
Feed feed_new(const FunctionCheck *check, FeedSource source, gsize bytes);

/* Queues the making of a stretch's inputs. */
void feed_next(Feed *feed, guint64 first, guint count);

/* Queues a side's launch on them. With no tally it leaves its results in BUFFER_OPERANDS. */
void feed_launch(const Feed *feed, Side side, CUdeviceptr tally);
