/* The main process sends a Job, its three attachments, and then its loops in the same form. The worker answers
 * with a Reply and a payload, and may send any number of busy Replies first, each of which restarts the time
 * limit. */
#pragma once

#include "audit/loop.h"
#include "gpu/records.h"

#include <limits.h>

typedef enum {
    JOB_OPEN, /* -> DeviceInfo */
    /* -> Verdict. Images: the checks, and the first variant's. Data: literals, vector results, rows out of
       range */
    JOB_VERIFY,
    JOB_CONDITIONS, /* -> Conditions */
    JOB_LOOP, /* a part of one of the next two. Images: the loop, and the checks if they prepare or constrain */
    JOB_TIME, /* -> Timings of one case, whose throughput loops come first */
    JOB_COUNT,         /* -> an equal run of Count for each loop, whose data is its Timing */
    JOB_COUNTERS_OPEN, /* Data: the user's metrics, a line each */
    JOB_LIST_METRICS   /* -> text. Data: a chip's name, or nothing for the open device's */
} JobKind;

enum { KEY = 65 };

typedef struct {
    JobKind kind;
    int device;
    guint loops; /* that follow; the client fills this in */
    guint32 seed;
    double timeout_seconds;
    bool exhaustive, quick, first_returns_old, check_loop;
    bool contention_only; /* the same kernels have passed the other checks */
    guint arm_for;        /* JOB_COUNTERS_OPEN: start a session already, for this many jobs */
    char image_key[2][KEY];
    Subject subject;
    Contention contention;
    Loop loop;
    guint threads;                         /* of a memory operation that is counted */
    guint vectors, literals, out_of_range; /* the vectors are the first of the literals */
    char reference_library[PATH_MAX], reference_function[128];
    WmParams params;
} Job;

typedef struct Work {
    Job job;
    GBytes *image[2], *data;
    GPtrArray *loops;        /* of Work; NULL for none in the main process */
    const struct Work *next; /* if not NULL, it is sent ahead, and the next call must be for the same */
} Work;

typedef struct {
    bool busy, failed;
    bool lost; /* the process cannot use the GPU again, and is about to exit */
    ErrorCode code;
    char message[TEXT];
} Reply;

int gpu_worker_main(void);
