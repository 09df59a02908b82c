#include "report/page/machines.h"

static const char *const METHOD[] = {
    "Measured figures were checked against a CPU reference or the first variant, and only one that is ok can win. The timed loop's SASS was audited for work that the compiler deleted, and CUPTI counted it, unless the figure is marked",
    "Throughput is the slope between two run lengths, so that launch cost cancels: per clock per SM by the SMs' cycle counters, which describes the architecture, and per second by CUDA events, which describes the card. Latency runs along the longest path from an operand to the result. Each figure is the median of its samples",
    "A figure marked >= or <= includes instructions that the timed loop had to add, and a ratio marked ~ is of two such figures, or of unequal numbers of threads",
    "Contended memory operations move between runs by much more than their samples show, and compare-and-swap loops by several times",
    "An estimate is an upper bound from the SASS and the documented rate of each unit. Nothing was run for it",
    "A published figure is someone else's, and its citation stands beside it"};

static void add_machine(Table *table, const Series *series) {
    const char *const fields[][2] = {{"driver", "device.driver"},
                                     {"driver's CUDA", "device.driver_cuda"},
                                     {"date", "date"},
                                     {"warpmark", "warpmark"},
                                     {"seed", "seed"}};
    guint row = series->number;
    table_put(table, "name", false, row, g_strdup(series->label));
    table_put(table, "machine", false, row, g_strdup(series->origin));
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        table_put(table, fields[i][0], false, row, json_scalar(json_at(series->file, fields[i][1])));
    table_put(table, "results", true, row, g_strdup_printf("%u", series->results->len));
    const cJSON *absent = NULL;
    cJSON_ArrayForEach (absent, json_get(series->file, "absent"))
        if (cJSON_IsString(absent))
            table_note(table, "%s: %s", series->label, absent->valuestring);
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
