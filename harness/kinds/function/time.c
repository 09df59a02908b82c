/* In the worker: picks the fastest of a function's throughput loops, and checks each loop that it reports. */
#include "kinds/function/time.h"

#include "device/timing.h"
#include "kinds/function/abi.h"
#include "kinds/operation/rows.h"
#include "kinds/operation/samples.h"

#include <math.h>
#include <string.h>

/* By whether the run is --quick. Latency is read from the cycle counter alone. */
static const LaunchLengths FIRST_TRY[] = {{2e4, 2e5, 0.002, 0.003}, {1.5e4, 6e4, 0.005, 0.01}},
                           SETTLED[] = {{3e5, 1e6, 0.003, 0.003}, {2.5e5, 2e5, 0.005, 0.01}},
                           ONE_WARP[] = {{6e3, 3.5e4, 0.003, INFINITY}, {3e3, 1.5e4, 0.003, INFINITY}};

/* Keeping the best of several timings must not reward noise. */
static const double CLEARLY_FASTER = 0.994;

/* The variant's own operands, from which all its loops start. */
static GByteArray *prepared_rows(Gpu *gpu, const OperationJob *job) {
    const Operation *operation = &job->operation;
    GByteArray *rows = samples_copy(samples_timed(job));
    rows_constrain(gpu, job, rows);
    if (!operation->prepared)
        return rows;
    guint8 *own = rows_run(gpu, gpu_function(gpu, &job->checks, WM_PREPARE_KERNEL), rows,
                           row_size(&operation->signature.types), 0, row_size(&operation->own));
    g_byte_array_unref(rows);
    return g_byte_array_new_take(own, WM_TIMED_ROWS * row_size(&operation->own));
}

/* What a job's loops share. */
typedef struct {
    Gpu *gpu;
    const FunctionTimingJob *job;
    WmLoopArgs arguments;
} Timer;

static Timer timer_new(Gpu *gpu, const Job *job) {
    Timer timer = {gpu, PAYLOAD(FunctionTimingJob, job)};
    g_autoptr(GByteArray) rows = prepared_rows(gpu, &timer.job->base);
    timer.arguments.rows = gpu_upload(gpu, BUFFER_OPERANDS, rows->data, rows->len);
    memcpy(timer.arguments.steady, rows->data, row_size(&timer.job->base.operation.own));
    return timer;
}

static TimedKernel timed_kernel(const Timer *timer, const LoopModule *own) {
    Gpu *gpu = timer->gpu;
    /* A block that asks for over half an SM's shared memory gets the SM to itself. */
    Grid grid = {gpu_function(gpu, &own->module, loop_timed_name(&own->loop.size)), (guint)gpu->info.sms,
                 own->loop.threads, (guint)MIN(gpu->info.shared_per_sm / 2 + 1024, gpu->info.shared_per_block)};
    gpu_allow_shared(gpu, grid.function, grid.shared_bytes);
    TimedKernel kernel = {grid, (double)grid.blocks * grid.threads * unroll_copies(loop_timed(&own->loop.size)),
                          .period = 1};
    *TIMED_KERNEL_ARGUMENTS(WmLoopArgs, &kernel) = timer->arguments;
    return kernel;
}

static void queue_into(const Timer *timer, const LoopModule *own, const char *name, guint blocks, guint trips,
                       CUdeviceptr sink) {
    TimedKernel kernel = {{gpu_function(timer->gpu, &own->module, name), blocks, own->loop.threads, 0}};
    WmLoopArgs *arguments = TIMED_KERNEL_ARGUMENTS(WmLoopArgs, &kernel);
    *arguments = timer->arguments;
    arguments->sink = sink;
    timed_kernel_queue(timer->gpu, &kernel, trips, 0);
}

static bool same_words(const Operation *operation, const Loop *loop, const guint8 *a, const guint8 *b,
                       gsize size) {
    if (memcmp(a, b, size) == 0)
        return true;
    WmField word = operation->own.result.field[0];
    if (!wm_is_floating(word.kind))
        word = (WmField){WM_UNSIGNED, 0, (wm_u16)loop->word_bytes};
    WmTolerance tolerance = loop->form == FORM_UNCHANGED ? operation->tolerance : (WmTolerance){0};
    for (gsize at = 0; at + word.size <= size; at += word.size)
        if (!wm_agrees(word, field_bits(word, a + at), field_bits(word, b + at), tolerance))
            return false;
    return true;
}

/* A timed loop is separate machine code, and must arrive where the verified function does. Fed-back values
 * decay, products to zero and roundings to a fixed point, so the long loop alone might be unable to fail. The
 * short one is the same code for a few steps. Returns whether it is in doubt. */
static bool check_loop(const Timer *timer, const LoopModule *own) {
    Gpu *gpu = timer->gpu;
    const Loop *loop = &own->loop;
    const Unroll unrolls[] = {loop->size.few, loop->size.many};
    /* What the loop leaves and what it should, for the short loop and then for the long. */
    gsize slot = WM_SLOT(loop_sink_bytes(loop, loop->size.many));
    CUdeviceptr sink = gpu_filled(gpu, BUFFER_RESULTS, 4 * slot, POISON);
    for (gsize many = 0; many <= 1; many++) {
        queue_into(timer, own, many ? WM_LONG_KERNEL : WM_SHORT_KERNEL, 1, 2, sink + 2 * many * slot);
        queue_into(timer, own, WM_REPLAY_KERNEL, unrolls[many].chains, 2 * unrolls[many].steps,
                   sink + (2 * many + 1) * slot);
    }
    gpu_wait(gpu);
    g_autofree guint8 *words = g_malloc(4 * slot);
    gpu_download(gpu, words, BUFFER_RESULTS, 4 * slot);
    for (gsize many = 0; many <= 1; many++)
        if (!same_words(&timer->job->base.operation, loop, words + 2 * many * slot,
                        words + (2 * many + 1) * slot, loop_sink_bytes(loop, unrolls[many]))) {
            if (!timer->job->may_fuse)
                gpu_fail(gpu, ERROR_FAILED,
                         "after %u steps its timed loop holds other values than the verified function gives",
                         2 * unrolls[many].steps);
            return true;
        }
    return false;
}

static TimedKernel checked_kernel(const Timer *timer, const LoopModule *own, bool *doubtful) {
    *doubtful = timer->job->check_loops && check_loop(timer, own);
    return timed_kernel(timer, own);
}

static guint fastest(const Preview *previews, guint count) {
    guint best = 0;
    for (guint i = 1; i < count; i++)
        if (previews[i].cycles_per_call < CLEARLY_FASTER * previews[best].cycles_per_call)
            best = i;
    return best;
}

/* A winner that needed long launches may have owed its place to a fast start, so it is ranked again by them. */
static Timing time_throughput(const Timer *timer, guint *winner, bool *doubtful) {
    const FunctionTimingJob *job = timer->job;
    Preview previews[MOST_CANDIDATES] = {0};
    Timing timings[MOST_CANDIDATES] = {0};
    for (guint i = 0; i < job->throughputs; i++) {
        TimedKernel kernel = timed_kernel(timer, &job->throughput[i]);
        timing_find_clock(timer->gpu, &kernel);
        previews[i] = timing_preview(timer->gpu, &kernel, job->quick);
    }
    for (;;) {
        guint best = *winner = fastest(previews, job->throughputs);
        Timing *timing = &timings[best];
        if (timing->launches.calls > 0 || timer->gpu->error)
            return *timing;
        TimedKernel kernel = checked_kernel(timer, &job->throughput[best], &doubtful[best]);
        *timing = timing_sample_short_first(timer->gpu, &kernel, &previews[best], FIRST_TRY[job->quick],
                                            SETTLED[job->quick]);
        if (timing->retakes > 0)
            previews[best].cycles_per_call = cycles_per_call(timing);
    }
}

static GBytes *time_function(Gpu *gpu, const Job *job) {
    Timer timer = timer_new(gpu, job);
    FunctionTimings timings = {0};
    timings.throughput = time_throughput(&timer, &timings.fastest, timings.doubtful_throughput);
    timing_add_conditions(gpu, &timings.throughput, timer.job->quick);
    for (guint i = 0; i < timer.job->latencies && !gpu->error; i++) {
        TimedKernel kernel = checked_kernel(&timer, &timer.job->latency[i], &timings.doubtful_latency[i]);
        timings.latency[i] = timing_sample(gpu, &kernel, ONE_WARP[timer.job->quick]);
    }
    return g_bytes_new(&timings, sizeof timings);
}

static GBytes *check_loops(Gpu *gpu, const Job *job) {
    Timer timer = timer_new(gpu, job);
    for (guint i = 0; i < timer.job->throughputs; i++)
        check_loop(&timer, &timer.job->throughput[i]);
    return NULL;
}

static void set_up_loop(Gpu *gpu, const Job *job, TimedKernel *kernel) {
    Timer timer = timer_new(gpu, job);
    *kernel = timed_kernel(&timer, &timer.job->throughput[0]);
}

const JobType FUNCTION_TIMING_JOB = {"time a function", sizeof(FunctionTimingJob), true, time_function},
              FUNCTION_LOOP_CHECK_JOB = {"check a function's loops", sizeof(FunctionTimingJob), true,
                                         check_loops},
              FUNCTION_LOOP_JOB = {"a function's loop", sizeof(FunctionTimingJob), .set_up = set_up_loop};
