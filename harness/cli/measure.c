/* The commands run, verify and sass. */
#include "base/interrupt.h"
#include "cli/commands.h"
#include "cli/hunt.h"
#include "cli/order.h"
#include "cli/output.h"
#include "report/listing.h"
#include "report/ranking.h"
#include "results/record.h"

#include <stdio.h>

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

static bool conclude(const Run *run, const cJSON *file, Output *output, GError **error) {
    int finished = cJSON_GetArraySize(json_get(file, "results"));
    if (output && (run->whole || finished) && !output_save(output, file, error))
        return false;
    if (run->whole)
        return hunt_report(run, file, error);
    say("interrupted after %d of %u cases%s%s", finished, run->plan->cases->len,
        output && finished ? ", which are in " : "", output && finished ? output->partial_path : "");
    return false;
}

static int measure_devices(Goal goal, const Options *options, const char *path, GPtrArray *files,
                           GError **error) {
    g_auto(Order) order = {0};
    int chosen = 0, status = 0;
    if (!device_read(options, &chosen, error) || !order_read(&order, goal, options, error))
        return 0;
    bool all = chosen == ALL_DEVICES && goal >= GOAL_VERIFY;
    interrupt_watch();
    for (int device = MAX(chosen, 0), end = device + 1; device < end; device++) {
        g_autofree char *mark = all ? g_strdup_printf("-%d", device) : g_strdup(""),
                        *own_path = path ? path_marked(path, mark) : NULL;
        g_autoptr(Output) output = path ? output_open(own_path, error) : NULL;
        g_autoptr(Run) run =
            path && !output ? NULL : run_new(&order, device, output ? output_checkpoint : NULL, output, error);
        if (!run)
            return 0;
        g_autoptr(cJSON) file = record_run(run);
        printf("%s", all && device > 0 ? "\n" : "");
        /* The file first: a reader of the tables may be gone, and take this process with it. */
        bool concluded = conclude(run, file, output, error);
        print_results(file, goal == GOAL_SASS && !files, options);
        if (!concluded)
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

int measure(Goal goal, const Options *options, const char *output, GPtrArray *files, GError **error) {
    int status = measure_devices(goal, options, output, files, error);
    interrupt_resume();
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
