/* The GPU worker process: it serves jobs until its socket closes or a kernel faults. */
#include "base/child.h"
#include "base/stats.h"
#include "gpu/counters.h"
#include "gpu/events.h"
#include "gpu/sensors.h"
#include "gpu/timing.h"
#include "gpu/verify.h"

#include <string.h>

typedef struct {
    Gpu gpu;
    GPtrArray *put_off; /* of Work, for JOB_COUNT */
    GThread *sensing;
    Conditions conditions;
} Worker;

static void work_free(Work *work) {
    g_clear_pointer(&work->image[0], g_bytes_unref);
    g_clear_pointer(&work->image[1], g_bytes_unref);
    g_clear_pointer(&work->data, g_bytes_unref);
    g_free(work);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Work, work_free)

static Work *work_receive(void) {
    g_autoptr(GBytes) job = frame_receive(PARENT_SOCKET, -1, NULL);
    if (!job)
        return NULL;
    g_autoptr(Work) work = g_new0(Work, 1);
    memcpy(&work->job, g_bytes_get_data(job, NULL), sizeof work->job);
    work->image[0] = frame_receive(PARENT_SOCKET, -1, NULL);
    work->image[1] = frame_receive(PARENT_SOCKET, -1, NULL);
    work->data = frame_receive(PARENT_SOCKET, -1, NULL);
    return work->data ? g_steal_pointer(&work) : NULL;
}

static char *data_text(const Work *work) {
    gsize size = 0;
    const char *text = g_bytes_get_data(work->data, &size);
    return g_strndup(size ? text : "", size);
}

static gpointer open_sensors(gpointer data) {
    Worker *worker = data;
    g_autoptr(GError) error = NULL;
    if (!sensors_open(worker->gpu.bus, worker->conditions.driver, sizeof worker->conditions.driver, &error))
        COPY_TEXT(worker->conditions.no_sensors, error->message);
    return NULL;
}

static void await_sensors(Worker *worker) {
    if (worker->sensing)
        g_thread_join(g_steal_pointer(&worker->sensing));
}

static void check_loop(Gpu *gpu, const Work *work) {
    Verdict verdict = {0};
    Oracle oracle = oracle_new(gpu, work, &verdict);
    if (oracle.reference)
        verify_final_memory(&oracle, "wm_long");
    if (verdict.mismatch.found && !gpu->error)
        g_set_error(&gpu->error, WM_ERROR, ERROR_FAILED, "its timed loop leaves %s in memory, and not %s",
                    verdict.mismatch.got, verdict.mismatch.expected);
}

/* The two timings check each other: they cannot imply a faster clock than the card has, and a slower one means
 * that the events counted time which another process took between launches. */
static bool clocks_agree(const Timing *timing, double measured_hz, bool quick) {
    double implied = stats_median(timing->cycles, SAMPLES) / stats_median(timing->seconds, SAMPLES),
           sensed = timing->sensors.clock_mhz ? 1e6 * timing->sensors.clock_mhz : measured_hz;
    return implied <= (quick ? 1.03 : 1.01) * MAX(measured_hz, sensed) &&
           implied >= 0.95 * MIN(measured_hz, sensed);
}

static GBytes *time_loop(Worker *worker, const Work *work) {
    Gpu *gpu = &worker->gpu;
    const Job *job = &work->job;
    if (job->check_loop && job->loop.form == FORM_MEMORY)
        check_loop(gpu, work);
    Launch launch = launch_timed(gpu, work, job->threads);
    if (job->check_loop && job->loop.form != FORM_MEMORY)
        verify_loop(gpu, work, &launch);
    await_sensors(worker);
    if (worker->conditions.clock_hz == 0 && !gpu->error)
        worker->conditions.clock_hz = timing_clock(gpu, &launch);
    Timing timing = {0};
    timing_take(gpu, &launch, job->loop.lead != THROUGHPUT, job->quick, &timing);
    if (job->loop.wait == WM_THEN_LOAD) {
        Timing alone = {0};
        launch.grid.function = gpu_function(gpu, work, 0, "wm_load");
        timing_take(gpu, &launch, true, false, &alone);
        timing.load_cycles = stats_median(alone.cycles, SAMPLES) * alone.threads / alone.calls;
    }
    if (job->loop.lead == THROUGHPUT) {
        timing.sensors = sensors_read();
        /* An SM reads its clock while its last atomics are still queued for L2, so only the events see the end.
         */
        for (guint i = 0; i < SAMPLES && job->loop.form == FORM_MEMORY && !job->contention.shared; i++)
            timing.cycles[i] = timing.seconds[i] * worker->conditions.clock_hz;
        timing.disturbed |= !clocks_agree(&timing, worker->conditions.clock_hz, job->quick);
    }
    return g_bytes_new(&timing, sizeof timing);
}

static GBytes *count_all(Worker *worker) {
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(Count));
    (events_serve(&worker->gpu.info) ? events_collect : counters_collect)(&worker->gpu, worker->put_off,
                                                                          counts);
    g_ptr_array_set_size(worker->put_off, 0);
    return g_bytes_new(counts->data, counts->len * sizeof(Count));
}

/* Returns the payload, or NULL for none. */
static GBytes *serve(Worker *worker, Work **work) {
    Gpu *gpu = &worker->gpu;
    switch ((*work)->job.kind) {
    case JOB_OPEN: gpu_open(gpu, (*work)->job.device); return g_bytes_new(&gpu->info, sizeof gpu->info);
    case JOB_VERIFY: {
        Verdict verdict = {0};
        verify(gpu, *work, &verdict);
        return g_bytes_new(&verdict, sizeof verdict);
    }
    case JOB_TIME: return time_loop(worker, *work);
    case JOB_CONDITIONS:
        await_sensors(worker);
        return g_bytes_new(&worker->conditions, sizeof worker->conditions);
    case JOB_COUNTERS_OPEN: {
        g_autofree char *text = data_text(*work);
        g_auto(GStrv) metrics = g_strsplit(text, "\n", 0);
        (events_serve(&gpu->info) ? events_open : counters_open)(gpu, metrics);
        if ((*work)->job.arm_for && !events_serve(&gpu->info))
            counters_arm(gpu, (*work)->job.arm_for);
        return NULL;
    }
    case JOB_COUNT_LATER: g_ptr_array_add(worker->put_off, g_steal_pointer(work)); return NULL;
    case JOB_COUNT: return count_all(worker);
    case JOB_LIST_METRICS: {
        g_autofree char *chip = data_text(*work), *text = counters_list(gpu, chip);
        return text ? g_bytes_new(text, strlen(text) + 1) : NULL;
    }
    }
    return NULL;
}

int gpu_worker_main(void) {
    child_begin();
    static Worker worker;
    Gpu *gpu = &worker.gpu;
    worker.put_off = g_ptr_array_new_with_free_func((GDestroyNotify)work_free);
    for (Reply reply = {0}; !reply.lost;) {
        g_autoptr(Work) work = work_receive();
        if (!work)
            return 0;
        JobKind kind = work->job.kind;
        g_autoptr(GBytes) payload = gpu->error ? NULL : serve(&worker, &work);
        g_debug("GPU job of kind %d done", kind);
        g_autoptr(GError) error = g_steal_pointer(&gpu->error);
        reply = (Reply){
            .failed = error != NULL, .lost = gpu->lost, .code = error ? (ErrorCode)error->code : ERROR_FAILED};
        COPY_TEXT(reply.message, error ? error->message : "");
        frame_send(PARENT_SOCKET, &reply, sizeof reply);
        if (error)
            continue;
        frame_send_bytes(PARENT_SOCKET, payload);
        /* The slow part of starting happens while the main process compiles. The next job hears of a failure.
         */
        if (kind == JOB_OPEN) {
            worker.sensing = g_thread_new("sensors", open_sensors, &worker);
            gpu_activate(gpu);
            g_debug("GPU context made");
        }
        gpu_trim_modules(gpu);
    }
    return 1;
}
