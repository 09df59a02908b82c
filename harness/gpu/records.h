/* What the GPU worker reports: plain records, which cross the socket as they are. */
#pragma once

#include "base/base.h"
#include "base/stats.h"
#include "warpmark/deviation.h"

enum { SAMPLES = 5, TEXT = 1024, MOST_OUT_OF_RANGE = 8 };

typedef struct {
    char name[256];
    int count; /* of visible devices */
    int arch, sms, threads_per_sm, shared_per_sm, shared_per_block;
    int driver_api; /* 13000 for CUDA 13.0 */
    double memory_bytes, nominal_clock_hz;
} DeviceInfo;

typedef struct {
    bool found;
    bool certain;  /* the expected value is a CPU's or a stated one, and not another variant's */
    char how[160]; /* the way of calling that showed it; empty for the plain one */
    char input[3 * TEXT], got[TEXT], expected[TEXT];
    guint8 row[WM_MAX_OPERANDS * WM_MAX_BYTES], right[WM_MAX_BYTES]; /* the input and the expected value, raw */
    guint complexity;
} Mismatch;

typedef struct {
    bool found;
    double error;
    guint8 row[WM_MAX_OPERANDS * sizeof(wm_u64)];
} Peak;

typedef struct {
    Peak ulps, absolute;
    guint64 non_finite;
} Errors;

typedef struct {
    Errors region[WM_REGIONS];
    double share; /* the largest error, over its bound */
    struct {
        double ulps, absolute; /* NaN where no result was finite */
    } binade[WM_BINADES];      /* of the first operand */
} Accuracy;

typedef struct {
    guint64 inputs, mismatches;
    guint64 swept, swept_mismatches; /* on the GPU, against its own reference there, or the first variant */
    guint64 contended;               /* operations checked under contention */
    bool whole_domain;
    double max_ulps;
    Mismatch mismatch;
    Mismatch literal;     /* without a reference: literal operands gave another result than loaded ones */
    Mismatch other_wrong; /* the sweep led to an input on which the first variant is the wrong one */
    Mismatch over_bound;  /* it breaks a WM_BOUND, which is somebody's claim and not the author's promise */
    Accuracy accuracy;    /* of an approximate function */
    guint8 out_of_range[MOST_OUT_OF_RANGE * WM_MAX_BYTES];
} Verdict;

typedef struct {
    bool read, shared; /* another process computes on the card */
    guint clock_mhz, temperature_c;
    char throttle[160]; /* reasons, with commas between */
} Sensors;

/* Each sample is the difference between a short launch and a long one. */
typedef struct {
    double cycles[SAMPLES], seconds[SAMPLES];
    double calls;       /* by all threads, in that difference */
    double clock_hz;    /* that the two timings imply */
    double load_cycles; /* the latency of the load alone, for a loop that waits for one */
    guint threads, sms, short_trips, long_trips, retakes;
    bool disturbed; /* even the best take was */
    Sensors sensors;
} Timing;

static inline double cycles_per_call(const Timing *timing) {
    return stats_median(timing->cycles, SAMPLES) / timing->calls;
}

typedef struct {
    double clock_hz; /* the card's, from long launches */
    guint winner;    /* among the rival throughput loops */
    Timing throughput, latency[WM_MAX_OPERANDS];
} Timings;

typedef struct {
    char metric[160];
    char key[24];    /* the harness's name for it; empty for a user's metric */
    double launch;   /* over the long launch */
    double per_call; /* NaN unless it is a sum */
    double peak;     /* for each clock of one SM; NaN where that means nothing */
} Count;

typedef struct {
    char driver[80];
    char no_sensors[TEXT]; /* why NVML gave nothing */
} Conditions;
