#include "kinds/function/verify.h"

/* Each literal is one more copy to compile, which is slow for a wide operation and in a debug build. */
enum { FEW_LITERALS = 4, RUN_LITERALS = 16, VERIFY_LITERALS = 64 };

OperationChecks *append_calls(GString *kernels, const Services *services, const Case *c) {
    const WmSignature *types = &operation_of(c)->signature.types;
    OperationChecks *checks = checks_new(c, types->operand[0].size > 16 || build_is_debug(c->benchmark->build) ? FEW_LITERALS
                                            : services->settings->verify_only ? VERIFY_LITERALS : RUN_LITERALS);
    g_string_append(kernels, KERNEL "__launch_bounds__(WM_BLOCK) " WM_CHECK_KERNEL "(WmCheckArgs wm_args) { wm::check<WmVariant>(wm_args); }\n"
                    KERNEL WM_PREPARE_KERNEL "(WmCheckArgs wm_args) { wm::prepare_rows<WmVariant>(wm_args); }\n"
                    KERNEL WM_LITERAL_KERNEL "(WmCheckArgs wm_args) {\n");
    for (gsize row = 0, size = row_size(types); row < checks->literals->len / size; row++) {
        g_autofree char *words = words_format(checks->literals->data + row * size, size);
        g_string_append_printf(kernels, "wm::check_literal<WmVariant, %s>(wm_args, %zu);\n", words, row);
    }
    g_string_append(kernels, "}\n");
    return checks;
}

StageRecord *function_build_checks(const Services *services, const Case *c) {
    g_autoptr(GString) kernels = g_string_new(NULL);
    OperationChecks *checks = append_calls(kernels, services, c);
    if (domain_sweep(&operation_of(c)->domain, &operation_of(c)->signature.types, &(WmSweepRanges){0}))
        g_string_append(kernels, KERNEL WM_SWEEP_KERNEL "(WmSweepArgs wm_args) { wm::sweep<WmVariant>(wm_args); }\n");
    if (function_variant(c)->has_gpu_reference)
        g_string_append(kernels, KERNEL WM_SWEEP_REFERENCE_KERNEL "(WmSweepArgs wm_args) { wm::sweep<wm::GpuReference<void>>(wm_args); }\n");
    return checks_compile(checks, services, c, "kinds/function/check.cuh", kernels);
}

void function_job_fill(Job *job, FunctionCheckJob *own, const Services *services, const CaseRecords *records, const CaseRecords *first) {
    const FunctionVariant *variant = function_variant(records->c);
    check_job_fill(job, &own->check, services, records, first);
    job_attach(job, &own->out_of_range, variant->out_of_range->data, variant->out_of_range->len);
    own->exhaustive = services->settings->exhaustive;
    own->has_gpu_reference = variant->has_gpu_reference;
    own->misfolded = variant->misfolded;
}

Job *function_check_job(const Services *services, const CaseRecords *records, const CaseRecords *first, G_GNUC_UNUSED bool sampled) {
    Job *job = job_new(&FUNCTION_CHECK_JOB);
    function_job_fill(job, PAYLOAD(FunctionCheckJob, job), services, records, first);
    return job;
}

/* The sweep led to an input on which the CPU sides against the judge. */
static void blame_judge(const CaseRecords *records, const CaseRecords *first, const Mismatch *mismatch) {
    g_autofree char *finding = mismatch_text(mismatch, NULL);
    if (function_variant(records->c)->has_gpu_reference) {
        conclude(&verdict_of(records)->record.conclusion, STATUS_FAILED, "its GPU reference is wrong: %s", finding);
        return;
    }
    /* It was judged by this variant's tolerance, which binds it only if its own is no wider. */
    const WmTolerance *mine = &operation_of(records->c)->tolerance, *theirs = &operation_of(first->c)->tolerance;
    if (theirs->ulps <= mine->ulps && theirs->absolute <= mine->absolute && theirs->relative <= mine->relative)
        conclude(&verdict_of(first)->record.conclusion, STATUS_WRONG, "%s", finding);
}

char *function_finding(const CaseRecords *records, const CaseRecords *first) {
    const FunctionReport *report = report_of(records);
    const Mismatch *mismatch = &report->check.mismatch;
    bool referenced = function_variant(records->c)->has_gpu_reference;
    if (report->other_wrong.found && (first || referenced))
        blame_judge(records, first, &report->other_wrong);
    return !mismatch->found ? NULL : mismatch_text(mismatch, referenced && !*mismatch->how ? "the GPU reference" : first ? first->c->variant->label : NULL);
}

bool function_verify(const Services *services, const CaseGroup *group, GError **error) {
    return operation_verify(&(VerifySteps){.job = function_check_job, .finding = function_finding}, services, group, error);
}

void function_record_verdict(Result *result, const CaseRecords *records) {
    const FunctionReport *report = report_of(records);
    const FunctionVariant *variant = function_variant(records->c);
    const Signature *signature = &variant->base.operation.signature;
    VerificationRecord *record = &result->verification;
    if (!report)
        return;
    record_verdict(result, records);
    record->whole_domain = stated(report->whole_domain);
    record_mismatch(&record->literal_difference, &report->literal);
    if (report->swept) {
        record->swept_inputs = (double)report->swept;
        record->swept_mismatches = (double)report->swept_mismatches;
        if (variant->has_gpu_reference || !verdict_of(records)->compared_with)
            record->swept_against = AGAINST_GPU_REFERENCE;
        else
            text_set(&record->first_variant, verdict_of(records)->compared_with->variant->label);
    }
    for (gsize i = 0, in = row_size(&signature->types); i < variant->out_of_range->len / in; i++) {
        OutsideDomainRecord *outside = outside_domain_record_add(record);
        text_take(&outside->input, row_format(signature, variant->out_of_range->data + i * in));
        text_take(&outside->result, value_format(&signature->types.result, report->out_of_range + i * result_size(&signature->types)));
    }
}
