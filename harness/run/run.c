#include "run/run.h"

#include "base/interrupt.h"
#include "base/progress.h"
#include "compile/kernels.h"
#include "compile/reference.h"
#include "run/builds.h"
#include "run/stages.h"

#include <string.h>

/* Each literal is one more copy of the operation to compile, so a timed run takes fewer. */
enum { RUN_LITERALS = 16, VERIFY_LITERALS = 64, BRIEF_CASES = 16 };

void run_free(Run *run) {
    g_clear_pointer(&run->client, client_free);
    g_clear_pointer(&run->plan, plan_free);
    compiler_free(run->compiler);
    g_ptr_array_unref(run->builds);
    g_ptr_array_unref(run->absent);
    g_hash_table_unref(run->references);
    g_clear_pointer(&run->scratch, scratch_free);
    g_clear_error(&run->no_sass);
    g_free(run);
}

/* Saving takes a twentieth of the time at most. */
static void save(Run *run) {
    gint64 started = g_get_monotonic_time();
    if (run->checkpoint)
        run->checkpoint(run, run->checkpoint_context);
    gint64 now = g_get_monotonic_time();
    run->checkpoint_due = now + MAX(20 * (now - started), G_USEC_PER_SEC / 2);
}

void case_finish(Run *run, Case *c) {
    c->finished = true;
    if (g_get_monotonic_time() >= run->checkpoint_due)
        save(run);
}

static double lap(gint64 *since) {
    gint64 started = *since;
    *since = g_get_monotonic_time();
    return 1e-6 * (double)(*since - started);
}

static void warm_up(G_GNUC_UNUSED guint index, gpointer compiler) { compiler_warm_up(compiler); }

static bool choose_builds(Run *run, int device, GError **error) {
    const Order *order = run->order;
    if (order->goal < GOAL_VERIFY) {
        for (guint i = 0; i < order->archs->len; i++)
            if (!builds_add(run, g_array_index(order->archs, int, i), NO_DRIVER, error))
                return false;
        return true;
    }
    run->client = client_new(device, order->timeout_seconds);
    return client_open(run->client, warm_up, run->compiler, error) &&
           builds_add(run, run->client->info.arch, run->client->info.driver_api, error);
}

static bool build_references(Run *run, GError **error) {
    EACH (const Benchmark, benchmark, run->plan->benchmarks)
        EACH (Variant, variant, benchmark->variants) {
            if (!variant->reference)
                continue;
            if (!run->scratch && !(run->scratch = scratch_new(error)))
                return false;
            char *library = reference_build(benchmark->source, benchmark->build,
                                            strchr(variant->reference, ' '), run->scratch, error);
            if (!library)
                return false;
            g_hash_table_insert(run->references, variant, library);
        }
    return true;
}

/* Machine code does not depend on where a memory operation's threads go, so `sass` shows it once. */
static void drop_placements(GPtrArray *cases) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < cases->len; i++) {
        Case *c = cases->pdata[i];
        const Contention *contention = &c->placement.contention;
        if (benchmark_is_memory(c->benchmark) &&
            !g_hash_table_add(seen, g_strdup_printf("%p %u %u %u", (const void *)c->variant, contention->shared,
                                                    contention->result_used, contention->wait)))
            g_ptr_array_remove_index(cases, i--);
    }
}

static bool compile(Run *run, GError **error) {
    Goal goal = run->order->goal;
    const GPtrArray *cases = run->plan->cases;
    if (goal != GOAL_VERIFY) {
        audit_request(run->compiler, cases);
        if (!compiler_finish(run->compiler, error))
            return false;
    }
    EACH (Case, c, cases)
        if (run->client && case_is_live(c))
            kernels_request_checks(run->compiler, c, goal == GOAL_VERIFY ? VERIFY_LITERALS : RUN_LITERALS);
    audit_plan(run->compiler, cases);
    return compiler_finish(run->compiler, error);
}

typedef struct {
    Run *run;
    GAsyncQueue *compiled; /* gets the run once the checks are compiled, or this struct if they failed */
    GError *error;
} Builder;

static gpointer build(gpointer data) {
    Builder *builder = data;
    Run *run = builder->run;
    bool compiled = compile(run, &builder->error);
    progress_stage(!run->client                   ? "auditing"
                   : run->order->goal == GOAL_RUN ? "auditing and verifying"
                                                  : "verifying");
    g_async_queue_push(builder->compiled, compiled ? (gpointer)run : builder);
    if (compiled)
        audit_settle(run->compiler, run->plan->cases, &run->no_sass, &builder->error);
    return NULL;
}

/* A short run hides the counters' slow start behind its compiles. */
static bool prepare_gpu(Run *run, GError **error) {
    bool brief = run->order->goal == GOAL_RUN && run->plan->cases->len <= BRIEF_CASES;
    return build_references(run, error) && (!brief || stage_open_counters(run, run->plan->cases->len, error));
}

/* The GPU verifies while the loops are audited. */
static bool build_and_verify(Run *run, GError **error) {
    g_autoptr(GAsyncQueue) compiled = g_async_queue_new();
    Builder builder = {run, compiled, NULL};
    GThread *thread = g_thread_new("build", build, &builder);
    if (run->client && prepare_gpu(run, error) && g_async_queue_pop(compiled) == run)
        stage_verify(run, error);
    g_thread_join(thread);
    g_autoptr(GError) failure = builder.error;
    if (failure && !*error)
        g_propagate_error(error, g_steal_pointer(&failure));
    return !*error;
}

static void apply_audit(Run *run) {
    builds_note_absent(run);
    if (run->no_sass)
        g_ptr_array_add(run->absent, g_strconcat("No SASS audit: ", run->no_sass->message, NULL));
    EACH (Case, c, run->plan->cases)
        if (c->audit.objection)
            case_set_status(c, c->audit.spills ? STATUS_SKIPPED : STATUS_FOLDED, "%s", c->audit.objection);
}

static bool go(Run *run, int device, GError **error) {
    const Order *order = run->order;
    gint64 clock = g_get_monotonic_time();
    progress_stage("reading");
    if (!choose_builds(run, device, error) || !(run->plan = plan_new(run->compiler, order->sources, run->builds,
                                                                     order->set, &order->overrides, error)))
        return false;
    if (order->goal == GOAL_LIST)
        return true;
    if (order->goal == GOAL_SASS)
        drop_placements(run->plan->cases);
    progress_stage("compiling");
    /* A metric that does not exist should not cost a whole compile to find out. */
    if ((order->metrics && !stage_open_counters(run, 0, error)) || !build_and_verify(run, error))
        return false;
    apply_audit(run);
    if (order->goal != GOAL_RUN)
        return true;
    run->seconds.prepare = lap(&clock);
    progress_stage("timing");
    if (!stage_time(run, error))
        return false;
    run->seconds.time = lap(&clock);
    if (run->plan->cases->len > BRIEF_CASES && !run->no_counters)
        save(run);
    progress_stage("counting");
    bool counted = stage_count(run, error);
    run->seconds.count = lap(&clock);
    return counted;
}

Run *run_new(const Order *order, int device, Checkpoint checkpoint, gpointer context, GError **error) {
    g_autoptr(Run) run = g_new0(Run, 1);
    *run = (Run){.order = order,
                 .compiler = compiler_new(),
                 .builds = g_ptr_array_new_with_free_func(g_free),
                 .absent = g_ptr_array_new_with_free_func(g_free),
                 .references = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                 .no_counters = order->no_counters,
                 .checkpoint = checkpoint,
                 .checkpoint_context = context};
    run->whole = go(run, device, error) && !interrupted();
    progress_stage(NULL);
    bool salvaged = !run->whole && interrupted() && run->plan && run->client;
    if (!run->whole && interrupted()) {
        g_clear_error(error);
        if (!salvaged)
            interrupt_check(error);
    }
    return run->whole || salvaged ? g_steal_pointer(&run) : NULL;
}
