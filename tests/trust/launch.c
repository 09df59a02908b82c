#include "launch.h"

#include "base/texts.h"

#include <glib/gstdio.h>
#include <sys/wait.h>

/* A batch compiles for about four seconds on 16 cores, which dwarfs its start. */
enum { BATCH_VARIANTS = 160, EXIT_BLAMED = 1, EXIT_MACHINE = 3 };

typedef struct {
    const Options *options;
    const char *prefix;
    gint64 deadline;
    gint started;
    GMutex mutex;
    GPtrArray *complaints;
} Launcher;

/* Gives warpmark's exit status, or -1 for a signal. */
static int verify(Launcher *launcher, const cJSON *const *files, guint count, char **said) {
    const Options *options = launcher->options;
    g_autofree char *seed = g_strdup_printf("%u", options->seed),
                    *output = g_strdup_printf(RESULTS "/%s-%03d.json", launcher->prefix,
                                              g_atomic_int_add(&launcher->started, 1));
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, options->warpmark, "verify", "--seed", seed, "-o", output, NULL);
    g_strv_builder_addv(command, (const char **)options->flags);
    for (guint i = 0; i < count; i++)
        g_strv_builder_add(command, json_text(files[i], "path"));
    g_auto(GStrv) argv = g_strv_builder_end(command);
    g_autoptr(GError) error = NULL;
    int status = 0;
    if (!g_spawn_sync(options->folder, argv, NULL, G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_CLOEXEC_PIPES, NULL,
                      NULL, NULL, said, &status, &error)) {
        *said = g_strdup(error->message);
        return EXIT_MACHINE;
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* One file that is refused ends its whole batch, which is then tried in halves. */
static void run_files(Launcher *launcher, const cJSON *const *files, guint count) {
    if (g_get_monotonic_time() > launcher->deadline)
        return;
    g_autofree char *said = NULL;
    int status = verify(launcher, files, count, &said);
    if (status == 0 || status == EXIT_BLAMED)
        return;
    if (count > 1 && status != EXIT_MACHINE) {
        run_files(launcher, files, count / 2);
        run_files(launcher, files + count / 2, count - count / 2);
        return;
    }
    g_mutex_lock(&launcher->mutex);
    texts_place(launcher->complaints,
                g_strdup_printf("warpmark ended with status %d: %s", status, g_strstrip(said)));
    g_mutex_unlock(&launcher->mutex);
}

static void run_batch(gpointer data, gpointer launcher) {
    g_autoptr(GPtrArray) files = data;
    run_files(launcher, (const cJSON *const *)files->pdata, files->len);
}

void launch(const Options *options, const GPtrArray *files, const char *prefix, GPtrArray *complaints) {
    g_autofree char *results = g_build_filename(options->folder, RESULTS, NULL);
    g_mkdir(results, 0777);
    guint variants = 0;
    EACH (const cJSON, file, files)
        variants += (guint)cJSON_GetArraySize(json_member(file, "variants"));
    gint64 deadline =
        options->seconds ? g_get_monotonic_time() + (gint64)options->seconds * G_USEC_PER_SEC : G_MAXINT64;
    Launcher launcher = {options, prefix, deadline, .complaints = complaints};
    GThreadPool *pool = g_thread_pool_new(run_batch, &launcher, options->jobs, FALSE, NULL);
    /* Files are dealt round, so that a run that is cut short has some of each family. */
    guint batches = MIN(variants / BATCH_VARIANTS + 1, files->len);
    for (guint first = 0; first < batches; first++) {
        GPtrArray *batch = g_ptr_array_new();
        for (guint i = first; i < files->len; i += batches)
            g_ptr_array_add(batch, files->pdata[i]);
        g_thread_pool_push(pool, batch, NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
}
