/* The command list. */
#include "cli/commands.h"
#include "cli/order.h"
#include "report/table.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

static bool metric_matches(const char *line, char *const *patterns) {
    g_autofree char *name = g_strndup(line, strcspn(line, "\t"));
    for (char *const *pattern = patterns; pattern && *pattern; pattern++)
        if (strstr(name, *pattern) || fnmatch(*pattern, name, 0) == 0)
            return true;
    return !patterns;
}

static int list_metrics(const Options *options, GError **error) {
    int device = 0;
    if (!device_read(options, &device, error))
        return 0;
    g_autoptr(Client) client = client_new(MAX(device, 0), 0);
    g_autoptr(GBytes) chip =
        options->chip && *options->chip ? g_bytes_new_static(options->chip, strlen(options->chip)) : NULL;
    g_autoptr(GBytes) text = client_call(client, &(Work){.job.kind = JOB_LIST_METRICS, .data = chip}, error);
    if (g_error_matches(*error, WM_ERROR, ERROR_NO_DRIVER))
        g_prefix_error(error, "name a chip with --chip, such as GH100: ");
    g_auto(GStrv) lines = text ? g_strsplit(g_bytes_get_data(text, NULL), "\n", 0) : NULL;
    for (char **line = lines; line && *line && **line; line++)
        if (metric_matches(*line, options->operands))
            puts(*line);
    return 0;
}

static void note_axes(Table *table, const GPtrArray *axes) {
    EACH (const Axis, axis, axes) {
        g_autofree char *values = g_strjoinv(",", axis->values);
        table_note(table, "%s=%s", axis->name, values);
    }
}

static void print_benchmark(const Benchmark *benchmark, const Order *order) {
    g_autofree char *heading = g_strjoin(": ", benchmark->source->name, benchmark->title, NULL);
    g_autoptr(Table) table = table_new(heading);
    Column *names = table_new_column(table, "", false), *remarks = table_new_column(table, "", false);
    EACH (const Variant, variant, benchmark->variants) {
        g_autofree char *remark = variant->skip ? g_strconcat("skipped: ", variant->skip, NULL)
                                  : variant->known_wrong
                                      ? g_strconcat("known wrong: ", variant->known_wrong, NULL)
                                      : NULL;
        table_set(table, names, table->rows, variant->label);
        table_set(table, remarks, table->rows - 1, remark ? remark : "");
    }
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    g_autoptr(GPtrArray) compiled = axes_compiled(benchmark, order->set, known),
                         launched = axes_launched(benchmark, order->set, known, NULL);
    note_axes(table, compiled);
    note_axes(table, launched);
    g_autofree char *text = table_text(table);
    fputs(text, stdout);
}

int command_list(const Options *options, GError **error) {
    if (options->list_metrics || options->chip)
        return list_metrics(options, error);
    g_auto(Order) order = {0};
    g_autoptr(Run) run =
        order_read(&order, GOAL_LIST, options, error) ? run_new(&order, 0, NULL, NULL, error) : NULL;
    if (!run)
        return 0;
    const Source *last = NULL;
    EACH (const Benchmark, benchmark, run->plan->benchmarks) {
        if (benchmark->source != last)
            print_benchmark(benchmark, &order);
        last = benchmark->source;
    }
    return 0;
}
