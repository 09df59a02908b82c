#include "kinds/operation/verify.h"

#include "base/texts.h"

typedef struct {
    const VerifySteps *steps;
    const Services *services;
    Compiler *compiler; /* of generators, which do not hold the audit up */
    GHashTable *passed; /* the last CaseRecords that passed with each Binary */
    GError **error;
} Verifier;

/* The cases that have the same parameters, in the order in which they are checked. */
typedef struct {
    GPtrArray *cases;
    GByteArray *witnesses;
    GHashTable *accused; /* of CaseRecords */
} Point;

static Status status_of(const CaseRecords *records) { return case_conclusion(records).status; }

static void conclude_from_report(const Verifier *verifier, const CaseRecords *records) {
    const OperationVerdict *verdict = verdict_of(records);
    Conclusion *conclusion = &verdict_of(records)->record.conclusion;
    const char *known_wrong = records->c->variant->known_wrong;
    const Mismatch *fault = report_fault(verdict->report);
    g_autofree char *finding = verifier->steps->finding(records);
    if (known_wrong)
        conclude(conclusion, STATUS_KNOWN_WRONG, "%s%s%s", known_wrong, finding ? ": " : "",
                 finding ? finding : "");
    else if (finding)
        conclude(conclusion, fault && fault->certain ? STATUS_WRONG : STATUS_DIFFERS, "%s", finding);
    if (verdict->by_gpu_reference && verdict->report->rival_wrong.found) {
        g_autofree char *text = mismatch_text(&verdict->report->rival_wrong, NULL);
        conclude(conclusion, STATUS_FAILED, "its GPU reference is wrong: %s", text);
    }
}

static bool stands_alone(const Case *c) {
    return operation_variant(c)->own_reference || operation_variant(c)->error_is_measured;
}

static bool covers(const Case *wide, const Case *narrow) {
    return domain_covers(&operation_of(wide)->domain, &operation_of(narrow)->domain,
                         &operation_of(narrow)->signature.types);
}

/* The first that passed. Where the CPU judges, one that is seldom wrong serves too, if none is right. */
static const CaseRecords *choose_rival(const Point *point, const CaseRecords *records) {
    const CaseRecords *seldom_wrong = NULL;
    const bool by_cpu = records->c->variant->reference != NULL;
    if (stands_alone(records->c) || checks_of(records)->gpu_reference.kernels)
        return NULL;
    EACH (const CaseRecords, earlier, point->cases) {
        const OperationVerdict *verdict = verdict_of(earlier);
        if (earlier == records)
            break;
        if (!verdict || stands_alone(earlier->c) || !covers(earlier->c, records->c) ||
            (by_cpu && verdict->fusing == FUSING_SPLIT))
            continue;
        if (status_of(earlier) == STATUS_OK)
            return earlier;
        if (by_cpu && !seldom_wrong && status_of(earlier) == STATUS_WRONG &&
            verdict->report->sampled.mismatches < verdict->report->sampled.inputs / 100)
            seldom_wrong = earlier;
    }
    return seldom_wrong;
}

/* A rival that may fuse is checked again with the new witness first, since contraction may explain it. */
static void accuse(const Verifier *verifier, const Point *point, const CaseRecords *rival,
                   const Mismatch *mismatch) {
    g_byte_array_append(point->witnesses, mismatch->row,
                        (guint)row_size(&operation_of(rival->c)->signature.types));
    if (facts_may_fuse(code_facts(&checks_of(rival)->own)) && g_hash_table_add(point->accused, (gpointer)rival))
        return;
    verdict_of(rival)->report->mismatch = *mismatch;
    conclude_from_report(verifier, rival);
}

static const Binary *rival_kernels(const CaseRecords *rival) {
    return rival ? checks_of(rival)->own.kernels : NULL;
}

/* False, with no verdict yet, if it showed its rival to be wrong. Those that agreed with the rival are then in
 * doubt too. */
static bool verify_case(const Verifier *verifier, const Point *point, CaseRecords *records) {
    Binary *kernels = checks_of(records)->own.kernels;
    const CaseRecords *rival = choose_rival(point, records),
                      *same = g_hash_table_lookup(verifier->passed, kernels);
    if (!verifier->steps->launch_matters || (same && !records->c->variant->reference &&
                                             rival_kernels(verdict_of(same)->rival) != rival_kernels(rival)))
        same = NULL;
    const Binary *generator =
        verifier->steps->generator
            ? verifier->steps->generator(verifier->compiler, records->c,
                                         rival || checks_of(records)->gpu_reference.kernels)
            : NULL;
    if (generator && !compiler_finish(verifier->compiler, verifier->error))
        return true;
    OperationVerdict *verdict =
        pairing_check((Pairing){verifier->services, records, rival, point->witnesses, generator, same != NULL},
                      verifier->steps->job, verifier->error);
    if (!verdict)
        return true;
    if (same) {
        verdict->report->sampled = report_of(same)->sampled;
        verdict->report->explained = report_of(same)->explained;
        verdict->report->explained_by = report_of(same)->explained_by;
    }
    conclude_from_report(verifier, records);
    if (status_of(records) == STATUS_OK)
        g_hash_table_insert(verifier->passed, kernels, records);
    if (!rival || !verdict->report->rival_wrong.found)
        return true;
    accuse(verifier, point, rival, &verdict->report->rival_wrong);
    g_hash_table_remove(verifier->passed, kernels);
    g_clear_pointer(&records->stage[STAGE_VERDICT], stage_record_free);
    return false;
}

/* The CPU has judged wherever a later variant disagreed with it, so it has met all of that one's inputs. */
static void credit_rival(const CaseRecords *records) {
    const OperationVerdict *verdict = verdict_of(records);
    OperationVerdict *rivals = verdict && verdict->rival ? verdict_of(verdict->rival) : NULL;
    if (!rivals || rivals->rival || rivals->met_others || rivals->report->whole_domain ||
        !records->c->variant->reference || status_of(records) != STATUS_OK ||
        status_of(verdict->rival) != STATUS_OK || !covers(records->c, verdict->rival->c))
        return;
    rivals->met_others = true;
    rivals->report->swept = verdict->report->swept;
    rivals->report->searched = verdict->report->searched;
    rivals->report->whole_domain = verdict->report->whole_domain;
}

static int widest_first(gconstpointer a, gconstpointer b) {
    return operation_variant((*(const CaseRecords *const *)a)->c)->narrower -
           operation_variant((*(const CaseRecords *const *)b)->c)->narrower;
}

static void verify_point(const Verifier *verifier, GPtrArray *cases) {
    g_autoptr(GByteArray) witnesses = g_byte_array_new();
    g_autoptr(GHashTable) accused = g_hash_table_new(NULL, NULL);
    const Point point = {cases, witnesses, accused};
    g_ptr_array_sort(cases, widest_first);
    for (guint i = 0; i < cases->len && !*verifier->error;)
        i = status_of(cases->pdata[i]) != STATUS_OK || verify_case(verifier, &point, cases->pdata[i]) ? i + 1
                                                                                                      : 0;
    EACH (const CaseRecords, records, cases)
        credit_rival(records);
}

static void repeat(CaseRecords *records, const CaseRecords *earlier) {
    Conclusion same = case_conclusion(earlier);
    conclude(verdict_of(earlier) ? &verdict_set(records, *verdict_of(earlier))->record.conclusion
                                 : &records->failure,
             same.status, "%s", same.reason);
}

static char *launch_text(const Case *c) {
    GString *text = g_string_new(NULL);
    for (const WmParam *param = c->params.param; param < c->params.param + c->params.count; param++)
        if (launch_param(c->benchmark, param->name))
            list_append(text, ", ", "%s=%s", param->name, param->value);
    return g_string_free(text, FALSE);
}

/* The case of this variant that shows its fault best, or NULL. */
static const CaseRecords *caught_case(const Verifier *verifier, const GPtrArray *cases,
                                      const Variant *variant) {
    const CaseRecords *caught = NULL;
    EACH (const CaseRecords, records, cases) {
        g_autofree char *finding =
            records->c->variant == variant && verdict_of(records) ? verifier->steps->finding(records) : NULL;
        if (finding && (!caught || verdict_of(records)->record.conclusion.status >
                                       verdict_of(caught)->record.conclusion.status))
            caught = records;
    }
    return caught;
}

/* A race may hide at one launch and show at the next, and it is the same code in both. */
static void settle(const Verifier *verifier, const CaseGroup *group, const GPtrArray *cases) {
    g_autoptr(GHashTable) caught_by_variant = g_hash_table_new(NULL, NULL);
    EACH (const CaseRecords, records, cases)
        if (!g_hash_table_contains(caught_by_variant, records->c->variant))
            g_hash_table_insert(caught_by_variant, (gpointer)records->c->variant,
                                (gpointer)caught_case(verifier, cases, records->c->variant));
    EACH (CaseRecords, records, cases) {
        const CaseRecords *caught = g_hash_table_lookup(caught_by_variant, records->c->variant);
        OperationVerdict *verdict = verdict_of(records);
        if (verdict && caught &&
            verdict_of(caught)->record.conclusion.status > verdict->record.conclusion.status) {
            g_autofree char *launch = launch_text(caught->c);
            const Conclusion *gravest = &verdict_of(caught)->record.conclusion;
            conclude(&verdict->record.conclusion, gravest->status, "with %s: %s", launch, gravest->reason);
        }
        if (verdict && !caught && records->c->variant->known_wrong &&
            !verifier->services->settings->overrides.domains)
            conclude(&verdict->record.conclusion, STATUS_FAILED,
                     "it is marked as known to be wrong, but no check found it so");
        group->done(group, records);
    }
}

bool operation_verify(const VerifySteps *steps, const Services *services, const CaseGroup *group,
                      GError **error) {
    g_autoptr(GHashTable) verified = g_hash_table_new(NULL, NULL), passed = g_hash_table_new(NULL, NULL);
    g_autoptr(Compiler) compiler = compiler_new(services->pool);
    g_autoptr(GPtrArray) unsettled = g_ptr_array_new();
    const Verifier verifier = {steps, services, compiler, passed, error};
    for (guint next = 0; next < group->cases->len;) {
        g_autoptr(GPtrArray) fresh = g_ptr_array_new();
        for (const CaseRecords *first = group->cases->pdata[next];
             next < group->cases->len &&
             case_same_point(first->c, ((CaseRecords *)group->cases->pdata[next])->c);
             next++) {
            CaseRecords *records = group->cases->pdata[next];
            const CaseRecords *earlier =
                steps->launch_matters ? NULL : g_hash_table_lookup(verified, records->c->variant);
            if (earlier)
                repeat(records, earlier);
            else
                g_ptr_array_add(fresh, records);
            g_hash_table_insert(verified, (gpointer)records->c->variant, records);
            g_ptr_array_add(unsettled, records);
        }
        verify_point(&verifier, fresh);
        if (*error)
            return false;
        if (!steps->launch_matters || next == group->cases->len) {
            settle(&verifier, group, unsettled);
            g_ptr_array_set_size(unsettled, 0);
        }
    }
    return true;
}
