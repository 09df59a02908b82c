/* The commands run, verify and sass. */
#include "cli/commands.h"
#include "cli/hunt.h"
#include "cli/order.h"
#include "report/listing.h"
#include "report/ranking.h"
#include "results/record.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Before the long work, and so that a slip such as `-o bench.cu` cannot cost a file. */
static bool check_output(const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    GStatBuf status;
    if (g_access(folder, W_OK | X_OK) != 0)
        return FAIL(error, ERROR_INPUT, "cannot write %s: %s", path, g_strerror(errno));
    if (g_stat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0))
        return true;
    g_autoptr(cJSON) earlier = S_ISREG(status.st_mode) ? results_load(path, NULL) : NULL;
    return earlier ||
           FAIL(error, ERROR_INPUT, "%s exists and is not a result file, so it is not replaced", path);
}

static char *numbered(const char *path, int device) {
    int stem = (int)strlen(path) - (g_str_has_suffix(path, ".json") ? 5 : 0);
    return g_strdup_printf("%.*s-%d%s", stem, path, device, path + stem);
}

static void print_results(const cJSON *file, bool listings, const Options *options) {
    g_autofree char *origin = provenance(file);
    g_autoptr(GPtrArray) sections = sections_of(file);
    printf("%s\n", origin);
    EACH (const Section, section, sections) {
        g_autoptr(Table) table = ranking_table(section);
        g_autofree char *text = table_text(table);
        g_autofree char *code =
            listings
                ? listing_columns(file, section,
                                  options->side_by_side || (options->expressions && section->varying->len == 0))
                : NULL;
        printf("\n%s%s", code ? code : "", text);
    }
    fflush(stdout);
    const cJSON *absent = NULL;
    cJSON_ArrayForEach (absent, json_get(file, "absent"))
        say("%s", absent->valuestring);
}

static bool went_wrong(const Run *run) {
    EACH (const Case, c, run->plan->cases)
        if (c->status == STATUS_WRONG || c->status == STATUS_FAILED)
            return true;
    return false;
}

int measure(Goal goal, const Options *options, const char *output, GPtrArray *files, GError **error) {
    g_auto(Order) order = {0};
    int chosen = 0, status = 0;
    if (!device_read(options, &chosen, error) || !order_read(&order, goal, options, error))
        return 0;
    bool all = chosen == ALL_DEVICES && goal >= GOAL_VERIFY;
    for (int device = MAX(chosen, 0), end = device + 1; device < end; device++) {
        g_autofree char *path = output && all ? numbered(output, device) : g_strdup(output);
        g_autoptr(Run) run = path && !check_output(path, error) ? NULL : run_new(&order, device, error);
        if (!run)
            return 0;
        g_autoptr(cJSON) file = record_run(run);
        printf("%s", all && device > 0 ? "\n" : "");
        print_results(file, goal == GOAL_SASS && !files, options);
        if (path && !results_save(file, path, error))
            return 0;
        if (!hunt_report(run, file, error))
            return 0;
        if (files)
            g_ptr_array_add(files, g_steal_pointer(&file));
        end = all ? run->client->info.count : end;
        status = went_wrong(run)                               ? EXIT_WRONG
                 : goal == GOAL_SASS && !files && run->no_sass ? EXIT_MACHINE
                                                               : status;
    }
    return status;
}

int command_run(const Options *options, GError **error) {
    return measure(GOAL_RUN, options, options->output, NULL, error);
}
int command_verify(const Options *options, GError **error) {
    return measure(GOAL_VERIFY, options, options->output, NULL, error);
}
int command_sass(const Options *options, GError **error) {
    return measure(GOAL_SASS, options, options->output, NULL, error);
}
