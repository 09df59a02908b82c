#include "report/page/machines.h"

#include <math.h>

static const char *const METHOD[] = {
    "Measured figures were checked against a CPU reference or the first variant, and only one that is ok can win. The timed loop's SASS was audited for work that the compiler deleted, and CUPTI counted it, unless the figure is marked",
    "Throughput is the slope between two run lengths, so that launch cost cancels: per clock per SM by the SMs' cycle counters, which describes the architecture, and per second by CUDA events, which describes the card. Latency runs along the longest path from an operand to the result. Each figure is the median of its samples",
    "A figure marked >= or <= includes instructions that the timed loop had to add, and a ratio marked ~ is of two such figures, or of unequal numbers of threads",
    "Contended memory operations move between runs by much more than their samples show, and compare-and-swap loops by several times",
    "An estimate is an upper bound from the SASS and the documented rate of each unit. Nothing was run for it",
    "A published figure is someone else's, and its citation stands beside it"};

static void add_machine(Table *table, const Series *series) {
    const ResultFile *file = series->file;
    g_autofree char *seed = isnan(file->seed) ? g_strdup("") : g_strdup_printf("%.15g", file->seed);
    const char *const cells[][2] = {{"name", series->label},
                                    {"machine", series->provenance},
                                    {"driver", file->device.driver},
                                    {"driver's CUDA", file->device.driver_cuda},
                                    {"date", file->date},
                                    {"warpmark", file->warpmark},
                                    {"seed", seed}};
    guint row = series->number;
    for (gsize i = 0; i < G_N_ELEMENTS(cells); i++)
        table_put(table, cells[i][0], false, row, g_strdup(cells[i][1]));
    table_put(table, "results", true, row, g_strdup_printf("%u", series->results->len));
    for (char **absent = file->absent; absent && *absent; absent++)
        table_note(table, "%s: %s", series->label, *absent);
}

void machines_write(Document *document, const Collection *collection) {
    g_autoptr(Table) table = table_new("");
    EACH (const Series, series, collection->series)
        add_machine(table, series);
    document_heading(document, 2, "machines", "Machines");
    document_table(document, table);
    document_heading(document, 2, "method", "Method");
    document_list_begin(document, "method");
    for (gsize i = 0; i < G_N_ELEMENTS(METHOD); i++)
        document_item(document, NULL, NULL, METHOD[i]);
    document_list_end(document);
}
