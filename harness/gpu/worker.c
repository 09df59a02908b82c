/* The GPU worker process: it serves jobs until its socket closes or a kernel faults. */
#include "base/child.h"
#include "gpu/counters.h"
#include "gpu/events.h"
#include "gpu/loops.h"
#include "gpu/sensors.h"
#include "gpu/verify.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    Gpu gpu;
    GAsyncQueue *inbox; /* of Work */
    GThread *sensing;
    double clock_hz;
    Conditions conditions;
} Worker;

static void work_free(Work *work) {
    g_clear_pointer(&work->image[0], g_bytes_unref);
    g_clear_pointer(&work->image[1], g_bytes_unref);
    g_clear_pointer(&work->data, g_bytes_unref);
    g_ptr_array_unref(work->loops);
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
    work->loops = g_ptr_array_new_with_free_func((GDestroyNotify)work_free);
    while (work->loops->len < work->job.loops) {
        Work *loop = work_receive();
        if (!loop)
            return NULL;
        g_ptr_array_add(work->loops, loop);
    }
    return work->data ? g_steal_pointer(&work) : NULL;
}

/* One job arrives while the one before it runs. */
static gpointer receive_all(gpointer inbox) {
    for (Work *work; (work = work_receive());)
        g_async_queue_push(inbox, work);
    _exit(0);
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

static GBytes *time_case(Worker *worker, const Work *work) {
    await_sensors(worker);
    Timings timings = loops_time(&worker->gpu, work->loops, &worker->clock_hz);
    return g_bytes_new(&timings, sizeof timings);
}

static GBytes *count_all(Gpu *gpu, const Work *work) {
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(Count));
    (events_serve(&gpu->info) ? events_collect : counters_collect)(gpu, work->loops, counts);
    return g_bytes_new(counts->data, counts->len * sizeof(Count));
}

/* Returns the payload, or NULL for none. */
static GBytes *serve(Worker *worker, const Work *work) {
    Gpu *gpu = &worker->gpu;
    switch (work->job.kind) {
    case JOB_OPEN: gpu_open(gpu, work->job.device); return g_bytes_new(&gpu->info, sizeof gpu->info);
    case JOB_VERIFY: {
        Verdict verdict = {0};
        verify(gpu, work, &verdict);
        return g_bytes_new(&verdict, sizeof verdict);
    }
    case JOB_TIME: return time_case(worker, work);
    case JOB_CONDITIONS:
        await_sensors(worker);
        return g_bytes_new(&worker->conditions, sizeof worker->conditions);
    case JOB_COUNTERS_OPEN: {
        g_autofree char *text = data_text(work);
        g_auto(GStrv) metrics = g_strsplit(text, "\n", 0);
        (events_serve(&gpu->info) ? events_open : counters_open)(gpu, metrics);
        if (work->job.arm_for && !events_serve(&gpu->info))
            counters_arm(gpu, work->job.arm_for);
        return NULL;
    }
    case JOB_LOOP: break;
    case JOB_COUNT: return count_all(gpu, work);
    case JOB_LIST_METRICS: {
        g_autofree char *chip = data_text(work), *text = counters_list(gpu, chip);
        return text ? g_bytes_new(text, strlen(text) + 1) : NULL;
    }
    }
    return NULL;
}

int gpu_worker_main(void) {
    child_begin();
    static Worker worker;
    Gpu *gpu = &worker.gpu;
    worker.inbox = g_async_queue_new();
    g_thread_unref(g_thread_new("inbox", receive_all, worker.inbox));
    for (Reply reply = {0}; !reply.lost;) {
        g_autoptr(Work) work = g_async_queue_pop(worker.inbox);
        JobKind kind = work->job.kind;
        g_autoptr(GBytes) payload = gpu->error ? NULL : serve(&worker, work);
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
