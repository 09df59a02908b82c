#include "report/chart/bar_text.h"

#include "report/across.h"

#include <math.h>

enum { NAMED_OPCODES = 3 };

char *bar_text(const Quantity *quantity, const cJSON *result, Reading reading) {
    g_autofree char *figure = quantity == &INSTRUCTIONS ? g_strdup_printf("%.4g", reading.value)
                                                        : marked_figure(reading),
                    *caveats = result_caveats(result, reading);
    if (quantity == &REACHED)
        return g_strdup_printf("%s%% of %g%s", figure,
                               json_number(json_get(result, "documented"), quantity->key), caveats);
    return g_strconcat(figure, json_is(result, "cas_loop") ? " (CAS loop)" : "", caveats, NULL);
}

static int by_share(gconstpointer a, gconstpointer b) {
    double x = (*(const cJSON *const *)a)->valuedouble, y = (*(const cJSON *const *)b)->valuedouble;
    return (x < y) - (x > y);
}

/* The commonest instructions of the timed loop, and how many others there are. */
static void append_mix(GString *text, const cJSON *result) {
    g_autoptr(GPtrArray) opcodes = items_of(json_object(result, "loop_instructions_per_op_by_opcode"));
    g_ptr_array_sort(opcodes, by_share);
    double others = 0;
    for (guint i = 0; i < opcodes->len; i++) {
        const cJSON *opcode = opcodes->pdata[i];
        if (i < NAMED_OPCODES && opcode->valuedouble >= 0.5)
            list_append(text, i ? ", " : "; ", "%s%.4g %.16s", i ? "" : "in the loop ",
                        round(opcode->valuedouble), opcode->string);
        else
            others += opcode->valuedouble;
    }
    if (others >= 0.5)
        list_append(text, ", ", "%.4g more", round(others));
}

char *bar_remark(const Drawing *drawing, const GPtrArray *row, const cJSON *result, bool in_full) {
    GString *text = g_string_new(NULL);
    const Quantity *quantity = drawing->quantity;
    Reading ratio = ratio_to_baseline(drawing->collection, row, result, quantity);
    g_autofree char *times = marked_figure(ratio);
    double instructions = json_number(result, INSTRUCTIONS.key);
    if (isfinite(instructions) && quantity != &INSTRUCTIONS && !result_is_memory(result))
        g_string_printf(text, "%.4g instr", round(10 * instructions) / 10);
    if (in_full && quantity == &PER_CLOCK && json_get(result, "peak_ops_per_clock_per_sm"))
        append_mix(text, result);
    if (isfinite(ratio.value))
        list_append(text, "; ", "%s×", times);
    return g_string_free(text, FALSE);
}
