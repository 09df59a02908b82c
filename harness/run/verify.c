#include "base/progress.h"
#include "run/stages.h"

#include <string.h>

Work case_work(const Run *run, const Case *c, JobKind kind, const Binary *first, const Binary *second) {
    Work work = {.job = {.kind = kind,
                         .seed = run->order->seed,
                         .timeout_seconds = run->order->timeout_seconds,
                         .exhaustive = run->order->exhaustive,
                         .quick = run->order->quick,
                         .subject = c->variant->subject,
                         .contention = c->placement.contention,
                         .params = c->params},
                 .image = {first->image, second ? second->image : NULL}};
    COPY_TEXT(work.job.image_key[0], first->key);
    COPY_TEXT(work.job.image_key[1], second ? second->key : "");
    const char *reference = c->variant->reference;
    if (reference) {
        COPY_TEXT(work.job.reference_library, g_hash_table_lookup(run->references, c->variant));
        g_strlcpy(work.job.reference_function, reference,
                  MIN(sizeof work.job.reference_function, strcspn(reference, " ") + 1));
    }
    return work;
}

GBytes *case_call(Run *run, Case *c, const Work *work, GError **error) {
    g_autoptr(GError) cause = NULL;
    GBytes *payload = client_call(run->client, work, &cause);
    if (cause && cause->code == ERROR_FAILED)
        case_set_status(c, STATUS_FAILED, "%s", cause->message);
    else if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
    return payload;
}

static bool same_point(const Case *a, const Case *b) {
    bool same = a->benchmark->source == b->benchmark->source && a->params.count == b->params.count;
    for (guint i = 0; same && i < a->params.count; i++)
        same = g_str_equal(a->params.param[i].value, b->params.param[i].value);
    return same;
}

static bool can_judge(const Case *c) {
    const Variant *variant = c->variant;
    return c->verdict && c->status == STATUS_OK && !variant->narrower && !variant->own_reference &&
           !variant->subject.approximate && variant->subject.max_addresses == G_MAXUINT;
}

static char *describe(const Mismatch *mismatch, const char *other) {
    g_autofree char *judge = mismatch->certain ? g_strdup("the right value is")
                                               : g_strdup_printf("%s gives", other ? other : "the plain call");
    bool contended = g_str_equal(mismatch->how, "under contention");
    return g_strdup_printf("%s%s%s %s it gives %s, and %s %s", mismatch->how, *mismatch->how ? ", " : "",
                           contended ? "after" : "at", mismatch->input, mismatch->got, judge,
                           mismatch->expected);
}

static char *finding_of(const Case *c, const Case *first) {
    const Verdict *verdict = c->verdict;
    if (verdict->mismatch.found)
        return describe(&verdict->mismatch, c->variant->subject.has_gpu_reference && !*verdict->mismatch.how
                                                ? "the GPU reference"
                                            : first ? first->variant->label
                                                    : NULL);
    g_autofree char *excess = verdict->over_bound.found ? describe(&verdict->over_bound, NULL) : NULL;
    return excess ? g_strdup_printf("it exceeds the bound of %s: %s", c->variant->bound, excess) : NULL;
}

/* The sweep led to an input on which the CPU sides against the judge. */
static void blame_judge(Case *c, Case *first) {
    g_autofree char *finding = describe(&c->verdict->other_wrong, NULL);
    if (c->variant->subject.has_gpu_reference) {
        case_set_status(c, STATUS_FAILED, "its GPU reference is wrong: %s", finding);
        return;
    }
    /* It was judged by this variant's tolerance, which binds it only if its own is no wider. */
    const WmTolerance *mine = &c->variant->subject.tolerance, *theirs = &first->variant->subject.tolerance;
    if (theirs->ulps <= mine->ulps && theirs->absolute <= mine->absolute && theirs->relative <= mine->relative)
        case_set_status(first, STATUS_WRONG, "%s", finding);
}

static void conclude(const Run *run, Case *c, Case *first) {
    const Verdict *verdict = c->verdict;
    g_autofree char *finding = finding_of(c, first);
    if (c->variant->known_wrong && finding)
        case_set_status(c, STATUS_KNOWN_WRONG, "%s: %s", c->variant->known_wrong, finding);
    else if (c->variant->known_wrong && !run->order->overrides.domains)
        case_set_status(c, STATUS_FAILED, "it is marked as known to be wrong, but no check found it so");
    else if (c->variant->known_wrong)
        case_set_status(c, STATUS_KNOWN_WRONG, "%s", c->variant->known_wrong);
    else if (finding)
        case_set_status(c, verdict->mismatch.certain ? STATUS_WRONG : STATUS_DIFFERS, "%s", finding);

    if (verdict->other_wrong.found && (first || c->variant->subject.has_gpu_reference))
        blame_judge(c, first);
}

static bool verify_case(Run *run, Case *c, Case *first, const Case *sampled, GError **error) {
    const Variant *variant = c->variant;
    gsize row = row_size(&variant->subject.signature.types);
    g_autoptr(GString) data = g_string_new_len((char *)c->literals->data, c->literals->len);
    g_string_append_len(data, (char *)variant->vector_results->data, variant->vector_results->len);
    g_string_append_len(data, (char *)variant->out_of_range->data, variant->out_of_range->len);
    g_autoptr(GBytes) bytes = g_bytes_new_static(data->str, data->len);
    Work work = case_work(run, c, JOB_VERIFY, c->check, first ? first->check : NULL);
    work.job.vectors = (guint)(variant->vector_rows->len / row);
    work.job.literals = (guint)(c->literals->len / row);
    work.job.out_of_range = (guint)(variant->out_of_range->len / row);
    work.job.first_returns_old = first && first->variant->subject.own.returns_old;
    work.job.contention_only = sampled != NULL;
    work.data = bytes;
    g_autoptr(GBytes) verdict = case_call(run, c, &work, error);
    if (verdict)
        c->verdict = g_memdup2(g_bytes_get_data(verdict, NULL), sizeof(Verdict));
    if (verdict && sampled)
        c->verdict->inputs = sampled->verdict->inputs;
    return !*error;
}

/* Warps and chains change nothing that is verified here, so a pure variant is verified once. */
static void repeat(Case *c, const Case *earlier) {
    c->verdict = g_memdup2(earlier->verdict, sizeof(Verdict));
    c->compared_with = earlier->compared_with;
    if (earlier->reason)
        case_set_status(c, earlier->status, "%s", earlier->reason);
}

bool stage_verify(Run *run, GError **error) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL), sampled = g_hash_table_new(NULL, NULL);
    Case *first = NULL;
    progress_expect(run->plan->cases->len);
    EACH (Case, c, run->plan->cases) {
        const Case *earlier = g_hash_table_lookup(done, c->variant);
        if (first && !same_point(first, c))
            first = NULL;
        if (earlier) {
            repeat(c, earlier);
        } else if (c->check) {
            Case *judge = c->variant->own_reference || c->variant->subject.approximate ? NULL : first;
            if (!verify_case(run, c, judge, g_hash_table_lookup(sampled, c->check), error))
                return false;
            c->compared_with = judge;
            if (c->verdict)
                conclude(run, c, judge);
            if (!c->variant->subject.own.is_memory)
                g_hash_table_insert(done, (gpointer)c->variant, c);
            else if (c->status == STATUS_OK)
                g_hash_table_insert(sampled, c->check, c);
        }
        if (!first || !can_judge(first))
            first = can_judge(c) ? c : NULL;
        if (run->order->goal == GOAL_VERIFY)
            case_finish(run, c);
        progress_step();
    }
    return true;
}
