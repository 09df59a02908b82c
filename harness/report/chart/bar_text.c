#include "report/chart/bar_text.h"

#include "report/across.h"

#include <math.h>

enum { NAMED_OPCODES = 3 };

char *bar_text(const Metric *metric, const Result *result, Reading reading) {
    g_autofree char *figure = metric == &INSTRUCTIONS ? g_strdup_printf("%.4g", reading.value)
                                                      : marked_figure(reading),
                    *caveats = result_caveats(result, reading);
    if (metric == &REACHED)
        return g_strdup_printf("%s%% of %g%s", figure, result->documented.ops_per_clock_per_sm, caveats);
    return g_strconcat(figure, result->cas_loop == STATED_TRUE ? " (CAS loop)" : "", caveats, NULL);
}

static int by_share(gconstpointer a, gconstpointer b) {
    double x = ((const NamedNumber *)a)->value, y = ((const NamedNumber *)b)->value;
    return (x < y) - (x > y);
}

/* The commonest instructions of the timed loop, and how many others there are. */
static void append_mix(GString *text, const Result *result) {
    const GArray *mix = result->loop_instructions_per_op_by_opcode;
    g_autoptr(GArray) opcodes =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(NamedNumber)), mix->data, mix->len);
    g_array_sort(opcodes, by_share);
    double others = 0;
    for (guint i = 0; i < opcodes->len; i++) {
        const NamedNumber *opcode = &g_array_index(opcodes, NamedNumber, i);
        if (i < NAMED_OPCODES && opcode->value >= 0.5)
            list_append(text, i ? ", " : "; ", "%s%.4g %.16s", i ? "" : "in the loop ", round(opcode->value),
                        opcode->name);
        else
            others += opcode->value;
    }
    if (others >= 0.5)
        list_append(text, ", ", "%.4g more", round(others));
}

char *bar_remark(const ChartSpec *spec, const GPtrArray *row, const Result *result, bool in_full) {
    GString *text = g_string_new(NULL);
    const Metric *metric = spec->metric;
    Reading ratio = ratio_to_baseline(spec->collection, row, result, metric);
    g_autofree char *times = marked_figure(ratio);
    double instructions = result_value(result, &INSTRUCTIONS);
    if (isfinite(instructions) && metric != &INSTRUCTIONS && result->kind->bound_by_instructions)
        g_string_printf(text, "%.4g instr", round(10 * instructions) / 10);
    if (in_full && metric == &PER_CLOCK && !isnan(result->peak_ops_per_clock_per_sm))
        append_mix(text, result);
    if (isfinite(ratio.value))
        list_append(text, "; ", "%s×", times);
    return g_string_free(text, FALSE);
}
