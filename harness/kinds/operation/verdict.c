#include "kinds/operation/verdict.h"

#include <math.h>

static void verdict_clear(StageRecord *record) { g_free(((OperationVerdict *)record)->report); }

OperationVerdict *verdict_set(CaseRecords *records, OperationVerdict verdict) {
    verdict.record = (StageRecord){.clear = verdict_clear};
    verdict.report = g_memdup2(verdict.report, verdict.report_size);
    g_clear_pointer(&records->stage[STAGE_VERDICT], stage_record_free);
    records->stage[STAGE_VERDICT] = g_memdup2(&verdict, sizeof verdict);
    return verdict_of(records);
}

const Mismatch *report_fault(const CheckReport *report) {
    const Mismatch *plain = &report->mismatch, *form = &report->form;
    return form->found && (!plain->found || form->certain > plain->certain) ? form
           : plain->found                                                   ? plain
                                                                            : NULL;
}

char *mismatch_text(const Mismatch *mismatch, const char *other) {
    g_autofree char *judge = mismatch->contended ? g_strdup("one thread alone gives")
                             : mismatch->certain
                                 ? g_strdup("the right value is")
                                 : g_strdup_printf("%s gives", *mismatch->how ? "the plain call" : other);
    return g_strdup_printf("%s%s%s %s it gives %s, and %s %s", mismatch->how, *mismatch->how ? ", " : "",
                           mismatch->contended ? "after" : "at", mismatch->input, mismatch->got, judge,
                           mismatch->expected);
}

char *verdict_finding(const CaseRecords *records) {
    const OperationVerdict *verdict = verdict_of(records);
    const Mismatch *fault = report_fault(verdict->report);
    g_autofree char *text =
        fault ? mismatch_text(fault, verdict->rival ? verdict->rival->c->variant->label : "the GPU reference")
              : NULL;
    return text && verdict->parted_by_fma
               ? g_strconcat(text, "; contraction is all that parts them, but the code spells it out with fma",
                             NULL)
               : g_steal_pointer(&text);
}

void record_mismatch(MismatchRecord *record, const Mismatch *mismatch) {
    if (!mismatch || !mismatch->found)
        return;
    record->present = true;
    text_set(&record->how, mismatch->how);
    text_set(&record->input, mismatch->input);
    text_set(&record->got, mismatch->got);
    text_set(&record->expected, mismatch->expected);
}

static double unless_zero(double value) { return value > 0 ? value : NAN; }

static void record_count(double *inputs, double *mismatches, InputCount count) {
    *inputs = unless_zero((double)count.inputs);
    *mismatches = count.inputs ? (double)count.mismatches : NAN;
}

static void record_coverage(VerificationRecord *record, const OperationVerdict *verdict,
                            const Operation *operation) {
    const CheckReport *report = verdict->report;
    record_count(&record->inputs, &record->mismatches, report->sampled);
    record_count(&record->swept_inputs, &record->swept_mismatches, report->swept);
    record_count(&record->searched_inputs, &record->searched_mismatches, report->searched);
    record->whole_domain = stated(report->whole_domain);
    if (report->swept.inputs && !report->whole_domain)
        record->domain_inputs = unless_zero(
            (double)domain_sweep(&operation->domain, &operation->signature.types, &(WmSweepRanges){0}));
    if (report->swept.inputs + report->searched.inputs > 0 && (verdict->met_others || !verdict->rival))
        record->swept_against = verdict->met_others ? AGAINST_OTHERS : AGAINST_GPU_REFERENCE;
    else if (verdict->rival &&
             (record->against == AGAINST_FIRST || report->swept.inputs + report->searched.inputs > 0))
        text_set(&record->first_variant, verdict->rival->c->variant->label);
}

void record_verdict(Result *result, const CaseRecords *records) {
    const OperationVerdict *verdict = verdict_of(records);
    const CheckReport *report = verdict->report;
    const OperationVariant *variant = operation_variant(records->c);
    const Operation *operation = &variant->operation;
    VerificationRecord *record = &result->verification;
    record->present = true;
    record->against = variant->variant.reference  ? AGAINST_CPU
                      : verdict->by_gpu_reference ? AGAINST_GPU_REFERENCE
                      : verdict->rival            ? AGAINST_FIRST
                                                  : AGAINST_NOTHING;
    text_take(&record->domain, domain_format(&operation->domain, &operation->signature));
    record->narrower_domain = variant->narrower;
    record_coverage(record, verdict, operation);
    record->vectors =
        unless_zero((double)variant->vector_results->len / (double)result_size(&operation->signature.types));
    record->tolerance_ulps = unless_zero(operation->tolerance.ulps);
    record->tolerance_absolute = unless_zero(operation->tolerance.absolute);
    record->tolerance_relative = unless_zero(operation->tolerance.relative);
    record->max_error_ulps = unless_zero(report->max_ulps);
    record->explained_by = report->explained_by;
    record_mismatch(&record->mismatch, report_fault(report));
    record_mismatch(&record->literal_difference, &report->literal);
    record_mismatch(&record->explained, &report->explained);
}
