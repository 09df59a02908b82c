#include "cli/output.h"

#include "run/record.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

/* The whole catalog's results fit in this. */
enum { ROOM_BYTES = 4 << 20 };

char *path_marked(const char *path, const char *mark) {
    int stem = (int)strlen(path) - (g_str_has_suffix(path, ".json") ? (int)strlen(".json") : 0);
    return g_strdup_printf("%.*s%s%s", stem, path, mark, path + stem);
}

static bool has_room(const char *path, GError **error) {
    g_autofree char *trial = g_strconcat(path, ".XXXXXX", NULL);
    /* Past a limit on file size, a write should fail and not kill. */
    signal(SIGXFSZ, SIG_IGN);
    int file = g_mkstemp(trial), failure = file < 0 ? errno : 0;
    if (file >= 0) {
        g_unlink(trial);
        failure = posix_fallocate(file, 0, ROOM_BYTES);
        close(file);
    }
    return !failure || FAIL(error, ERROR_INPUT, "cannot write %s: %s", path, g_strerror(failure));
}

/* So that a slip such as `-o bench.cu` cannot cost a file. */
static bool may_replace(const char *path, bool *holds_results, GError **error) {
    GStatBuf status;
    *holds_results = g_stat(path, &status) == 0 && !(S_ISREG(status.st_mode) && status.st_size == 0);
    g_autoptr(ResultFile) earlier =
        *holds_results && S_ISREG(status.st_mode) ? result_file_load(path, NULL) : NULL;
    return !*holds_results || earlier ||
           FAIL(error, ERROR_INPUT, "%s exists and is not a result file, so it is not replaced", path);
}

Output *output_open(const char *path, GError **error) {
    bool taken = false;
    if (!may_replace(path, &taken, error) || !has_room(path, error))
        return NULL;
    g_autoptr(Output) output = g_memdup2(&(Output){g_strdup(path), g_strdup(path)}, sizeof(Output));
    for (int n = 1; taken; n++) {
        g_autofree char *mark = n == 1 ? g_strdup(".partial") : g_strdup_printf(".partial-%d", n);
        g_free(output->partial_path);
        output->partial_path = path_marked(path, mark);
        taken = g_file_test(output->partial_path, G_FILE_TEST_EXISTS);
    }
    return g_steal_pointer(&output);
}

void output_free(Output *output) {
    g_free(output->path);
    g_free(output->partial_path);
    g_free(output);
}

bool output_save(Output *output, const ResultFile *file, GError **error) {
    bool partial = file->partial;
    if (!result_file_save(file, partial ? output->partial_path : output->path, error))
        return false;
    if (!partial && output->wrote_partial && !g_str_equal(output->path, output->partial_path))
        g_unlink(output->partial_path);
    output->wrote_partial = partial;
    return true;
}

/* If this fails, so will the last save, which says why. */
void output_checkpoint(const Run *run, gpointer context) {
    g_autoptr(ResultFile) file = record_run(run);
    output_save(context, file, NULL);
}
