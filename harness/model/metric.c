#include "model/metric.h"

const Metric PER_CLOCK = {.key = "ops_per_clock_per_sm",
                          .name = "throughput",
                          .column = "op/clk/SM",
                          .axis = "operations per clock per SM (higher is better)",
                          .scale = 1,
                          .threshold = 1.02,
                          .loop = FROM_THROUGHPUT_LOOP,
                          .samples_key = "samples_ops_per_clock_per_sm"};

/* `compare` goes by the SMs' own clock, so that a card that runs cooler or hotter has not changed. */
const Metric PER_SECOND = {.key = "ops_per_second",
                           .name = "per-second",
                           .column = "Gop/s",
                           .axis = "billions of operations a second, whole GPU (higher is better)",
                           .scale = 1e-9,
                           .loop = FROM_THROUGHPUT_LOOP,
                           .samples_key = "samples_ops_per_second",
                           .by_wall_clock = true};

const Metric LATENCY = {.key = "latency_cycles",
                        .name = "latency",
                        .column = "latency",
                        .axis = "latency in cycles (lower is better)",
                        .scale = 1,
                        .lower_is_better = true,
                        .threshold = 1.02,
                        .loop = FROM_LATENCY_LOOP,
                        .samples_key = "samples_cycles"};

const Metric BEYOND_LOAD = {.key = "latency_beyond_load_cycles",
                            .name = "beyond-load",
                            .column = "beyond load",
                            .axis = "cycles added to a following load (lower is better)",
                            .scale = 1,
                            .lower_is_better = true,
                            .threshold = 1.02,
                            .loop = FROM_LATENCY_LOOP,
                            .samples_key = "samples_cycles",
                            .may_be_negative = true};

const Metric INSTRUCTIONS = {.key = "instructions_per_op",
                             .name = "instructions",
                             .column = "instr",
                             .axis = "SASS instructions for each operation (fewer is better)",
                             .scale = 1,
                             .lower_is_better = true,
                             .may_be_negative = true};

static GPtrArray *all(void) {
    static const Metric *const common[] = {&PER_CLOCK, &PER_SECOND, &LATENCY, &BEYOND_LOAD, &INSTRUCTIONS};
    static GPtrArray *metrics;
    if (!metrics) {
        metrics = g_ptr_array_new();
        for (gsize i = 0; i < G_N_ELEMENTS(common); i++)
            g_ptr_array_add(metrics, (gpointer)common[i]);
    }
    return metrics;
}

const GPtrArray *metrics_all(void) { return all(); }

void metrics_add(const Metric *metric) {
    if (!g_ptr_array_find(all(), metric, NULL))
        g_ptr_array_add(all(), (gpointer)metric);
}
