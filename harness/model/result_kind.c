#include "model/result_kind.h"

const ResultKind UNKNOWN_KIND = {.name = "", .speed = &PER_CLOCK, .bound_by_instructions = true};

static GPtrArray *all(void) {
    static GPtrArray *kinds;
    return kinds ? kinds : (kinds = g_ptr_array_new());
}

const GPtrArray *result_kinds(void) { return all(); }

void result_kind_register(const ResultKind *kind) {
    if (!g_ptr_array_find(all(), kind, NULL))
        g_ptr_array_add(all(), (gpointer)kind);
    for (const Metric *const *metric = kind->metrics; metric && *metric; metric++)
        metrics_add(*metric);
}
