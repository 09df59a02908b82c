#include "catalog/plan.h"

#include <string.h>

enum {
    MOST_COMPILES = 5000,
    MOST_CASES = 50000,
    MOST_RESIDENT = 1 << 19,
    SHARED_BYTES = 48 << 10,
    GLOBAL_BYTES = 1 << 30
};

typedef struct {
    Compiler *compiler;
    const GPtrArray *builds, *set;
    GPtrArray *known; /* the names of all parameters */
} Planner;

void plan_free(Plan *plan) {
    g_ptr_array_unref(plan->cases);
    g_ptr_array_unref(plan->benchmarks);
    g_free(plan);
}

static GPtrArray *benchmarks_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)benchmark_free);
}

static bool describe_all(const Planner *planner, const GPtrArray *benchmarks, const Overrides *overrides,
                         GError **error) {
    g_autoptr(GPtrArray) binaries = g_ptr_array_new();
    EACH (const Benchmark, benchmark, benchmarks) {
        g_autofree char *before =
            g_strconcat("#define WM_DESCRIBE\n#include <warpmark.cuh>\n", benchmark->settings, NULL);
        g_ptr_array_add(binaries, compiler_request(planner->compiler, benchmark->source, benchmark->build,
                                                   before, "", true));
    }
    if (!compiler_finish(planner->compiler, error))
        return false;
    for (guint i = 0; i < benchmarks->len; i++) {
        const Binary *binary = binaries->pdata[i];
        Benchmark *benchmark = benchmarks->pdata[i];
        benchmark->compiler_version = binary->version;
        if (!benchmark_describe(benchmark, binary->ptx, overrides, error))
            return false;
    }
    return true;
}

/* A default value is left unsaid, so that the compile that found the parameters serves again. */
static char *settings_text(const Benchmark *defaults, const WmParams *params) {
    GString *text = g_string_new(NULL);
    for (const WmParam *param = params->param; param < params->param + params->count; param++) {
        g_auto(GStrv) listed = split_list(benchmark_note(defaults, "param", param->name)->text);
        if (!g_str_equal(listed[0], param->value))
            g_string_append_printf(text, "#define WM_SET_%s ~, %s\n", param->name, param->value);
    }
    return g_string_free(text, FALSE);
}

static bool add_benchmarks(const Planner *planner, const Benchmark *defaults, GPtrArray *benchmarks,
                           GError **error) {
    g_autoptr(GPtrArray) axes = axes_compiled(defaults, planner->set, planner->known);
    if (benchmarks->len + axes_points(axes) * planner->builds->len > MOST_COMPILES)
        return FAIL(error, ERROR_INPUT, "the parameters and builds multiply to more than the limit of %d",
                    MOST_COMPILES);
    for (guint point = 0; point < axes_points(axes); point++)
        EACH (const Build, build, planner->builds) {
            Benchmark *benchmark = benchmark_new(defaults->source, build);
            g_ptr_array_add(benchmarks, benchmark);
            if (!axes_point(axes, point, &benchmark->params, error))
                return false;
            benchmark->settings = settings_text(defaults, &benchmark->params);
        }
    return true;
}

static char *objection_to(const Contention *contention, const Subject *subject) {
    guint threads = contention->sms       ? contention->sms * WM_BLOCK
                    : contention->threads ? contention->threads
                                          : MOST_RESIDENT;
    guint sharers = contention->shared ? MIN(threads, WM_BLOCK) : threads,
          takers = (sharers - 1) / contention->spread.lanes + 1;
    guint addresses = contention->spread.addresses ? contention->spread.addresses : takers;
    bool grid_grows = !contention->shared && !contention->sms && !contention->threads;
    if (addresses > subject->max_addresses)
        return g_strdup_printf("it serves at most %u addresses", subject->max_addresses);
    if ((double)addresses * contention->stride_bytes > (contention->shared ? SHARED_BYTES : GLOBAL_BYTES))
        return g_strdup_printf("its table would be larger than %s",
                               contention->shared ? "48 KiB of shared memory" : "1 GiB");
    if (contention->spread.keys == WM_CYCLIC && !grid_grows && addresses > takers * WM_MEMORY_COPIES)
        return g_strdup_printf("its threads reach at most %u addresses", takers * WM_MEMORY_COPIES);
    if ((contention->result_used || contention->wait == WM_ROUND_TRIP) && !subject->own.returns_old)
        return g_strdup("it returns no old value");
    if (subject->has_steps && (threads < WM_BLOCK || contention->wait != WM_NO_WAIT))
        return g_strdup("its steps need whole blocks, and leave it no latency of its own");
    return subject->collects && contention->shared ? g_strdup("it collects into one table, in global memory")
                                                   : NULL;
}

static bool place_memory(Case *c, GError **error) {
    Contention *contention = &c->placement.contention;
    const Subject *subject = &c->variant->subject;
    guint cell = subject->own.result.size;
    if (!contention->stride_bytes)
        contention->stride_bytes = cell;
    if (contention->stride_bytes % cell != 0)
        return FAIL(error, ERROR_INPUT, "stride is in bytes, so for %s it is a multiple of %u",
                    c->benchmark->source->name, cell);
    char *objection = objection_to(contention, subject);
    if (objection)
        case_set_status(c, STATUS_SKIPPED, "%s", objection);
    g_free(objection);
    return true;
}

static bool add_point(const Benchmark *benchmark, const GPtrArray *axes, guint point, GPtrArray *cases,
                      GError **error) {
    EACH (const Variant, variant, benchmark->variants) {
        Case *c = g_new0(Case, 1);
        *c = (Case){.benchmark = benchmark, .variant = variant, .params = benchmark->params};
        g_ptr_array_add(cases, c);
        if (!axes_point(axes, point, &c->params, error) ||
            !placement_read(&c->placement, &c->params, benchmark, error))
            return false;
        if (variant->skip)
            case_set_status(c, STATUS_SKIPPED, "%s", variant->skip);
        else if (variant->subject.own.is_memory && !place_memory(c, error))
            return false;
    }
    return true;
}

/* `builds` is a run of benchmarks that differ only in their build. */
static bool add_cases(const Planner *planner, Benchmark *const *builds, GPtrArray *cases, GError **error) {
    g_autoptr(GPtrArray) axes = axes_launched(builds[0], planner->set, planner->known, error);
    if (!axes)
        return false;
    if (cases->len + axes_points(axes) * planner->builds->len * builds[0]->variants->len > MOST_CASES)
        return FAIL(error, ERROR_INPUT, "the parameters multiply to more than the limit of %d cases",
                    MOST_CASES);
    for (guint point = 0; point < axes_points(axes); point++)
        for (guint build = 0; build < planner->builds->len; build++)
            if (!add_point(builds[build], axes, point, cases, error))
                return false;
    return true;
}

Plan *plan_new(Compiler *compiler, const GPtrArray *sources, const GPtrArray *builds, const GPtrArray *set,
               const Overrides *overrides, GError **error) {
    g_autoptr(GPtrArray) known = g_ptr_array_new(), defaults = benchmarks_new();
    const Planner planner = {compiler, builds, set, known};
    g_autoptr(Plan) plan = g_new0(Plan, 1);
    plan->benchmarks = benchmarks_new();
    plan->cases = g_ptr_array_new_with_free_func((GDestroyNotify)case_free);

    EACH (const Source, source, sources)
        g_ptr_array_add(defaults, benchmark_new(source, builds->pdata[0]));
    if (!describe_all(&planner, defaults, &(Overrides){0}, error))
        return NULL;
    EACH (const Benchmark, benchmark, defaults)
        if (!add_benchmarks(&planner, benchmark, plan->benchmarks, error))
            return NULL;
    if (!describe_all(&planner, plan->benchmarks, overrides, error))
        return NULL;
    for (guint i = 0; i < plan->benchmarks->len; i += builds->len)
        if (!add_cases(&planner, (Benchmark *const *)plan->benchmarks->pdata + i, plan->cases, error))
            return NULL;
    EACH (const Axis, axis, set)
        if (!axis->used && !fail_unknown(error, "parameter", axis->name, known))
            return NULL;
    return g_steal_pointer(&plan);
}
