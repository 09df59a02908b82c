#include "base/interrupt.h"
#include "base/progress.h"
#include "gpu/events.h"
#include "run/stages.h"

#include <math.h>
#include <string.h>

/* CUPTI sets memory aside for every range of a session. */
enum { COUNT_BATCH = 96 };

/* Counters that fail cost only themselves, unless the user named a metric that does not exist. */
static bool counters_call(Run *run, const Work *work, GBytes **payload, GError **error) {
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) reply = run->no_counters ? NULL : client_call(run->client, work, &cause);
    if (cause && (cause->code == ERROR_INPUT || interrupted())) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    if (cause) {
        run->no_counters = true;
        g_ptr_array_add(run->absent, g_strconcat("No counters: ", cause->message, NULL));
    }
    if (payload)
        *payload = g_steal_pointer(&reply);
    return true;
}

bool stage_open_counters(Run *run, guint arm_for, GError **error) {
    if (!client_open(run->client, NULL, NULL, error))
        return false;
    g_autofree char *names = run->order->metrics ? g_strjoinv("\n", run->order->metrics) : g_strdup("");
    g_autoptr(GBytes) data = g_bytes_new_static(names, strlen(names));
    return counters_call(run, &(Work){.job = {.kind = JOB_COUNTERS_OPEN, .arm_for = arm_for}, .data = data},
                         NULL, error);
}

/* The counters see what ran, so they can catch what the audit misread, or stand in for it. */
static void hold_against_audit(Case *c) {
    const Attempt *attempt = c->audit.throughput;
    double executed = case_executed(c);
    /* A system-wide fence runs more instructions than the cubin shows. Fewer would be lost work. */
    if (attempt->loop.form == FORM_MEMORY &&
        (!case_counts_disagree(c) || executed > audit_cost(&c->audit, attempt).own))
        return;
    if (c->audit.audited && !c->audit.value_dependent) {
        LoopCost cost = audit_cost(&c->audit, attempt);
        if (case_counts_disagree(c))
            case_set_status(c, STATUS_FAILED,
                            "the counters saw %.4g instructions a call, and the SASS holds %.4g", executed,
                            cost.own + cost.overhead);
    } else if (executed - attempt->loop.glue < 0.75) {
        case_set_status(c, STATUS_FOLDED,
                        "the counters saw only %.2g instructions a call beside the loop's own",
                        MAX(executed - attempt->loop.glue, 0));
    }
}

static bool count_batch(Run *run, Case *const *cases, guint count, GError **error) {
    g_autoptr(GPtrArray) loops = g_ptr_array_new_with_free_func(g_free),
                         timings = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < count; i++) {
        Work *loop = loop_work(run, cases[i], cases[i]->audit.throughput);
        g_ptr_array_add(timings, loop->data = g_bytes_new_static(cases[i]->throughput, sizeof(Timing)));
        g_ptr_array_add(loops, loop);
    }
    g_autoptr(GBytes) payload = NULL;
    if (!counters_call(run, &(Work){.job.kind = JOB_COUNT, .loops = loops}, &payload, error))
        return false;
    for (gsize i = 0; payload && i < count; i++) {
        const Count *counts = g_bytes_get_data(payload, NULL);
        gsize each = g_bytes_get_size(payload) / sizeof(Count) / count;
        cases[i]->counts =
            g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Count)), counts + i * each, (guint)each);
    }
    return true;
}

/* Without SASS the size of the code is all there is to go by, and that is good to a few instructions. */
static double expected_if_other(const Case *c) {
    if (c->audit.throughput->loop.form == FORM_MEMORY || build_is_debug(c->benchmark->build))
        return NAN;
    if (c->audit.audited) {
        LoopCost cost = audit_cost(&c->audit, c->audit.throughput);
        return case_counts_disagree(c) ? cost.own + cost.overhead : NAN;
    }
    double sized = audit_sized_cost(&c->audit);
    return fabs(case_executed(c) / sized - 1) <= 0.1 ? NAN : sized;
}

/* This use of the Event API is untried on real cards, so where it and the code disagree, it is in doubt.
 */
static void doubt_events(Run *run, const GPtrArray *timed) {
    EACH (const Case, c, timed)
        if (c->counts && !run->no_counters && !isnan(expected_if_other(c))) {
            run->no_counters = true;
            g_ptr_array_add(
                run->absent,
                g_strdup_printf(
                    "No counters: CUPTI's Event API saw %.4g instructions a call of %s, whose code holds %.4g",
                    case_executed(c), c->variant->label, expected_if_other(c)));
        }
    EACH (Case, c, timed)
        if (run->no_counters)
            g_clear_pointer(&c->counts, g_array_unref);
}

bool stage_count(Run *run, GError **error) {
    g_autoptr(GPtrArray) timed = g_ptr_array_new();
    EACH (Case, c, run->plan->cases)
        if (c->throughput && case_is_live(c))
            g_ptr_array_add(timed, c);
    progress_expect((timed->len + COUNT_BATCH - 1) / COUNT_BATCH);
    bool counted = true;
    for (guint at = 0; at < timed->len && counted && !run->no_counters; at += COUNT_BATCH) {
        counted = stage_open_counters(run, 0, error) &&
                  count_batch(run, (Case *const *)timed->pdata + at, MIN(COUNT_BATCH, timed->len - at), error);
        progress_step();
    }
    if (events_serve(&run->client->info))
        doubt_events(run, timed);
    EACH (Case, c, timed)
        if (c->counts)
            hold_against_audit(c);
    return counted;
}
