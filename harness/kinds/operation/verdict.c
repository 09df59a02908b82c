#include "kinds/operation/verdict.h"

#include "kinds/operation/abi.h"
#include "values/inputs.h"

#include <math.h>

static void checks_clear(StageRecord *record) { g_byte_array_unref(((OperationChecks *)record)->literals); }

OperationChecks *checks_new(const Case *c, guint edge_rows) {
    const OperationVariant *variant = operation_variant(c);
    g_autoptr(GByteArray) edges = inputs_edges(&variant->operation.signature.types, &variant->operation.domain, edge_rows);
    OperationChecks checks = {{.clear = checks_clear}, .literals = g_byte_array_new()};
    g_byte_array_append(checks.literals, variant->vector_rows->data, variant->vector_rows->len);
    g_byte_array_append(checks.literals, edges->data, edges->len);
    return g_memdup2(&checks, sizeof checks);
}

StageRecord *checks_compile(OperationChecks *checks, const Services *services, const Case *c, const char *header, GString *kernels) {
    if (operation_of(c)->constrained)
        g_string_append(kernels, KERNEL WM_CONSTRAIN_KERNEL "(WmCheckArgs wm_args) { wm::constrain_rows<WmVariant>(wm_args); }\n");
    checks->binary = case_compile(services->compiler, c, header, kernels->str);
    return &checks->record;
}

MachineCode checks_machine_code(const CaseRecords *records) {
    const Binary *binary = checks_of(records) ? checks_of(records)->binary : NULL;
    return (MachineCode){NULL, binary, binary ? binary_kernel(binary, WM_CHECK_KERNEL) : NULL};
}

gconstpointer report_of(const CaseRecords *records) { return verdict_of(records) ? g_bytes_get_data(verdict_of(records)->report, NULL) : NULL; }

void check_job_fill(Job *job, CheckJob *own, const Services *services, const CaseRecords *records, const CaseRecords *first) {
    const GByteArray *literals = checks_of(records)->literals, *results = operation_variant(records->c)->vector_results;
    operation_job_fill(job, &own->base, services, records->c, checks_of(records)->binary);
    job_attach_module(job, &own->first, first ? checks_of(first)->binary : NULL);
    job_attach(job, &own->literals, literals->data, literals->len);
    job_attach(job, &own->vector_results, results->data, results->len);
}

char *mismatch_text(const Mismatch *mismatch, const char *other) {
    g_autofree char *judge = mismatch->certain ? g_strdup("the right value is")
                                               : g_strdup_printf("%s gives", other ? other : "the plain call");
    bool contended = g_str_equal(mismatch->how, "under contention");
    return g_strdup_printf("%s%s%s %s it gives %s, and %s %s", mismatch->how, *mismatch->how ? ", " : "",
                           contended ? "after" : "at", mismatch->input, mismatch->got, judge,
                           mismatch->expected);
}

static void verdict_clear(StageRecord *record) { g_bytes_unref(((OperationVerdict *)record)->report); }

static OperationVerdict *add_verdict(CaseRecords *records, const Case *compared_with, GBytes *report) {
    OperationVerdict verdict = {{.clear = verdict_clear}, compared_with, g_bytes_ref(report), ((const CheckReport *)g_bytes_get_data(report, NULL))->inputs};
    records->stage[STAGE_VERDICT] = g_memdup2(&verdict, sizeof verdict);
    return verdict_of(records);
}

static void conclude_from(const Services *services, const CaseRecords *records, const char *finding) {
    Conclusion *conclusion = &verdict_of(records)->record.conclusion;
    const char *known_wrong = records->c->variant->known_wrong;
    const CheckReport *report = report_of(records);
    if (known_wrong && finding)
        conclude(conclusion, STATUS_KNOWN_WRONG, "%s: %s", known_wrong, finding);
    else if (known_wrong && !services->settings->overrides.domains)
        conclude(conclusion, STATUS_FAILED, "it is marked as known to be wrong, but no check found it so");
    else if (known_wrong)
        conclude(conclusion, STATUS_KNOWN_WRONG, "%s", known_wrong);
    else if (finding)
        conclude(conclusion, report->mismatch.certain ? STATUS_WRONG : STATUS_DIFFERS, "%s", finding);
}

static bool stands_alone(const VerifySteps *steps, const Case *c) {
    return operation_variant(c)->own_reference || (steps->stands_alone && steps->stands_alone(c));
}

static bool can_judge(const VerifySteps *steps, const CaseRecords *records) {
    return verdict_of(records) && case_conclusion(records).status == STATUS_OK && !operation_variant(records->c)->narrower &&
           !stands_alone(steps, records->c) && (!steps->can_judge || steps->can_judge(records->c));
}

static void repeat(CaseRecords *records, const CaseRecords *earlier) {
    Conclusion same = case_conclusion(earlier);
    const OperationVerdict *verdict = verdict_of(earlier);
    conclude(verdict ? &add_verdict(records, verdict->compared_with, verdict->report)->record.conclusion : &records->failure, same.status, "%s", same.reason);
}

static void verify_case(const VerifySteps *steps, const Services *services, CaseRecords *records, const CaseRecords *first, const CaseRecords *sampled, GError **error) {
    g_autoptr(Job) job = steps->job(services, records, first, sampled != NULL);
    g_autoptr(GBytes) report = case_call(services, records, job, NULL, error);
    if (!report)
        return;
    OperationVerdict *verdict = add_verdict(records, first ? first->c : NULL, report);
    verdict->inputs = sampled ? verdict_of(sampled)->inputs : verdict->inputs;
    g_autofree char *finding = steps->finding(records, first);
    conclude_from(services, records, finding);
}

bool operation_verify(const VerifySteps *steps, const Services *services, const CaseGroup *group, GError **error) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL), sampled = g_hash_table_new(NULL, NULL);
    const CaseRecords *first = NULL;
    EACH (CaseRecords, records, group->cases) {
        const CaseRecords *earlier = g_hash_table_lookup(done, records->c->variant);
        Binary *binary = checks_of(records)->binary;
        if (first && !case_same_point(first->c, records->c))
            first = NULL;
        if (earlier)
            repeat(records, earlier);
        else
            verify_case(steps, services, records, stands_alone(steps, records->c) ? NULL : first, g_hash_table_lookup(sampled, binary), error);
        if (*error)
            return false;
        if (!steps->launch_matters)
            g_hash_table_insert(done, (gpointer)records->c->variant, records);
        else if (case_conclusion(records).status == STATUS_OK)
            g_hash_table_insert(sampled, binary, records);
        if (!first || !can_judge(steps, first))
            first = can_judge(steps, records) ? records : NULL;
        group->done(group, records);
    }
    return true;
}

void record_mismatch(MismatchRecord *record, const Mismatch *mismatch) {
    if (!mismatch->found)
        return;
    record->present = true;
    text_set(&record->how, mismatch->how);
    text_set(&record->input, mismatch->input);
    text_set(&record->got, mismatch->got);
    text_set(&record->expected, mismatch->expected);
}

static double unless_zero(double value) { return value > 0 ? value : NAN; }

void record_verdict(Result *result, const CaseRecords *records) {
    const OperationVerdict *verdict = verdict_of(records);
    const CheckReport *report = report_of(records);
    const OperationVariant *variant = operation_variant(records->c);
    const Operation *operation = &variant->operation;
    VerificationRecord *record = &result->verification;
    guint vectors = variant->vector_results->len / (guint)result_size(&operation->signature.types);
    record->present = true;
    record->against = variant->variant.reference ? AGAINST_CPU : verdict->compared_with ? AGAINST_FIRST : AGAINST_NOTHING;
    if (record->against == AGAINST_FIRST)
        text_set(&record->first_variant, verdict->compared_with->variant->label);
    text_take(&record->domain, domain_format(&operation->domain, &operation->signature));
    record->narrower_domain = variant->narrower;
    record->inputs = unless_zero((double)verdict->inputs);
    record->mismatches = verdict->inputs ? (double)report->mismatches : NAN;
    record->vectors = unless_zero(vectors);
    record->whole_domain = STATED_FALSE;
    record->tolerance_ulps = unless_zero(operation->tolerance.ulps);
    record->tolerance_absolute = unless_zero(operation->tolerance.absolute);
    record->tolerance_relative = unless_zero(operation->tolerance.relative);
    record->max_error_ulps = unless_zero(report->max_ulps);
    record_mismatch(&record->mismatch, &report->mismatch);
}
