/* The commands report and bench. */
#include "report/page/report.h"
#include "base/interrupt.h"
#include "base/paths.h"
#include "cli/commands.h"
#include "model/file.h"
#include "report/pattern.h"

#include <errno.h>
#include <glib/gstdio.h>

#define NOTHING_TIMED "There is no NVIDIA driver on this machine, so nothing was timed here."

GPtrArray *files_new(void) { return g_ptr_array_new_with_free_func((GDestroyNotify)result_file_free); }

static bool load(GPtrArray *files, const char *path, GError **error) {
    ResultFile *file = result_file_load(path, error);
    if (file)
        g_ptr_array_add(files, file);
    return file != NULL;
}

bool files_read(char *const *operands, GPtrArray *files, GPtrArray *paths, GError **error) {
    g_autoptr(GPtrArray) patterns = g_ptr_array_new();
    for (; operands && *operands; operands++) {
        bool is_file =
            paths->len == 0 || g_str_has_suffix(*operands, ".json") ||
            (g_file_test(*operands, G_FILE_TEST_EXISTS) && !g_file_test(*operands, G_FILE_TEST_IS_DIR));
        g_ptr_array_add(is_file ? paths : patterns, *operands);
        if (is_file && !load(files, *operands, error))
            return false;
    }
    return patterns_apply(patterns, files, error);
}

/* True if the charts were drawn as well. */
static bool write_report(const GPtrArray *files, const GPtrArray *paths, const Options *options,
                         const char *folder, GError **error) {
    g_autoptr(GError) absent = NULL;
    g_autoptr(Collection) collection = collection_new(files, paths, options->labels, options->baseline, error);
    interrupt_watch();
    bool written = collection && report_write(collection, folder, options->pdf, &absent, error);
    interrupt_resume();
    if (!written)
        return false;
    if (absent)
        say("%s", absent->message);
    say("report: %s/index.html", folder);
    return !absent;
}

int command_report(const Options *options, GError **error) {
    g_autoptr(GPtrArray) files = files_new(), paths = g_ptr_array_new();
    if (!options->operands || !options->output || !*options->output)
        return FAIL(error, ERROR_INPUT, "usage: warpmark report FILE.json... [PATTERN...] -o DIR");
    if (!files_read(options->operands, files, paths, error))
        return 0;
    return write_report(files, paths, options, options->output, error) ? 0 : EXIT_MACHINE;
}

/* mkdir fails on a name that is taken, so two runs at once cannot share a folder. */
static char *fresh_folder(const char *parent, GError **error) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *stamp = g_date_time_format(now, "%F-%H%M%S");
    g_mkdir_with_parents(parent, 0777);
    for (int n = 1;; n++) {
        g_autofree char *folder =
            n == 1 ? g_build_filename(parent, stamp, NULL) : g_strdup_printf("%s/%s-%d", parent, stamp, n);
        if (g_mkdir(folder, 0777) == 0)
            return g_steal_pointer(&folder);
        if (errno != EEXIST)
            return FAIL_NULL(error, ERROR_INPUT, "cannot make the folder %s: %s", folder, g_strerror(errno));
    }
}

/* Runs go before files that were only compiled, and so have the first colours. */
static bool load_folder(GPtrArray *files, GPtrArray *paths, const char *folder, GError **error) {
    g_autoptr(GPtrArray) names = folder_names(folder);
    gint runs = (gint)files->len;
    EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!g_str_has_suffix(name, ".json"))
            continue;
        ResultFile *file = result_file_load(path, error);
        if (!file)
            return false;
        gint place = file->device.sms > 0 ? runs++ : -1;
        g_ptr_array_insert(files, place, file);
        g_ptr_array_insert(paths, place, g_steal_pointer(&path));
    }
    return true;
}

static bool load_kept(GPtrArray *files, GPtrArray *paths, GError **error) {
    g_autofree char *published = g_build_filename(paths_results(), "published", NULL);
    return load_folder(files, paths, paths_results(), error) && load_folder(files, paths, published, error);
}

int command_bench(const Options *options, GError **error) {
    g_autoptr(GPtrArray) files = files_new(), paths = texts_new();
    g_autofree char *folder = fresh_folder(options->output ? options->output : "runs", error);
    if (!folder)
        return 0;
    g_autofree char *path = g_build_filename(folder, "results.json", NULL);
    int status = measure(GOAL_RUN, options, path, files, error);
    bool driverless = g_error_matches(*error, WM_ERROR, ERROR_NO_DRIVER);
    if (driverless) {
        g_clear_error(error);
        say(NOTHING_TIMED
            " The catalog is compiled and audited, and the report shows the runs kept in results/.");
        status = load_kept(files, paths, error) ? measure(GOAL_SASS, options, path, files, error) : 0;
    }
    if (*error) {
        g_rmdir(folder);
        return 0;
    }
    say("results: %s", g_file_test(path, G_FILE_TEST_EXISTS) ? path : folder);
    while (paths->len < files->len)
        g_ptr_array_add(paths, g_strdup(path));
    write_report(files, paths, options, folder, error);
    if (driverless)
        say(NOTHING_TIMED);
    return status;
}
