#include "results/limits.h"

#include "catalog/rates.h"

static void put_documented(cJSON *result, const Benchmark *benchmark) {
    double rate = documented_rate(benchmark->documented_row, benchmark->build->arch);
    cJSON *documented = cJSON_AddObjectToObject(result, "documented");
    json_put_text(documented, "row", benchmark->documented_row);
    if (rate > 0) {
        json_put_figure(documented, "ops_per_clock_per_sm", rate);
        json_put_text(documented, "citation", rates_citation(benchmark->build->arch));
    }
}

/* The rate at which the unit would allow it, if the operation took no more turns there than it must. */
static void put_peak(cJSON *result, const Benchmark *benchmark) {
    const Note *peak = benchmark_note(benchmark, "peak", "");
    double rate = peak ? documented_rate(peak->text, benchmark->build->arch) : 0;
    /* Kepler has no wide multiply, but its two halves take the same two turns. */
    if (peak && rate > 0)
        json_put_figure(result, "peak_ops_per_clock_per_sm", rate / peak->number);
}

/* A card keeps the fastest of the rival loops, so the bound is the highest of theirs. */
static void put_estimate(cJSON *result, const Case *c) {
    const Build *build = c->benchmark->build;
    const char *unit = NULL;
    double most = 0;
    for (guint i = 0; i < c->audit.rival_count; i++) {
        const Attempt *rival = c->audit.rivals[i];
        Ceiling ceiling = rates_ceiling(&attempt_timed_kernel(rival)->listing->loop, build->arch);
        double rate = ceiling.trips_per_clock * unroll_copies(loop_timed(&rival->loop)) *
                      c->variant->subject.ops_per_call;
        unit = rate > most ? ceiling.unit : unit;
        most = MAX(most, rate);
    }
    if (!unit)
        return;
    cJSON *estimate = cJSON_AddObjectToObject(result, "estimate");
    json_put_figure(estimate, "max_ops_per_clock_per_sm", most);
    json_put_text(estimate, "unit", unit);
    json_put_text(estimate, "citation", rates_citation(build->arch));
    json_put_text(estimate, "code_arch", build->stand_in ? "sm_35" : NULL);
}

void limits_put(cJSON *result, const Case *c) {
    if (c->benchmark->documented_row)
        put_documented(result, c->benchmark);
    put_peak(result, c->benchmark);
    if (case_is_live(c) && c->audit.audited && !c->audit.value_dependent && !c->variant->subject.own.is_memory)
        put_estimate(result, c);
}
