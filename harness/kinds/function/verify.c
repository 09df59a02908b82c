#include "kinds/function/verify.h"

#include "base/paths.h"
#include "values/hostile_abi.h"

#define HEADER "kinds/function/compare.cuh"
#define CHECK_KERNEL                                                                                           \
    KERNEL "__launch_bounds__(WM_BLOCK) " WM_CHECK_KERNEL                                                      \
           "(WmCheckArgs wm_args) { wm::check<WmVariant>(wm_args); }\n"

/* Each literal is one more copy to compile, which is slow for a wide operation and in a debug build. */
enum { FEW_LITERALS = 4, RUN_LITERALS = 16, VERIFY_LITERALS = 64 };

OperationChecks *append_calls(GString *kernels, const Services *services, const Case *c) {
    const WmSignature *types = &operation_of(c)->signature.types;
    OperationChecks *checks =
        checks_new(c, types->operand[0].size > 16 || build_is_debug(c->benchmark->build) ? FEW_LITERALS
                      : services->settings->verify_only                                  ? VERIFY_LITERALS
                                                                                         : RUN_LITERALS);
    g_string_append(kernels, CHECK_KERNEL KERNEL WM_PREPARE_KERNEL
                    "(WmCheckArgs wm_args) { wm::prepare_rows<WmVariant>(wm_args); }\n" KERNEL WM_LITERAL_KERNEL
                    "(WmCheckArgs wm_args) {\n");
    for (gsize row = 0, size = row_size(types); row < checks->literals->len / size; row++) {
        g_autofree char *words = words_format(checks->literals->data + row * size, size);
        g_string_append_printf(kernels, "wm::check_literal<WmVariant, %s>(wm_args, %zu);\n", words, row);
    }
    g_string_append(kernels, "}\n");
    return checks;
}

/* Expressions may differ in the types of their results. */
static bool has_mixed_results(const Case *c) {
    EACH (const OperationVariant, other, c->benchmark->variants)
        if (!other->variant.skip &&
            !type_equal(&other->operation.signature.types.result, &operation_of(c)->signature.types.result))
            return true;
    return false;
}

/* It holds none of the benchmark's code, so a few compiles serve all. */
Binary *function_generator(Compiler *compiler, const Case *c, bool has_rival) {
    static Source *source;
    const Build *build = c->benchmark->build;
    const Operation *operation = operation_of(c);
    const guint64 domain = domain_sweep(&operation->domain, &operation->signature.types, &(WmSweepRanges){0});
    const bool cpu_searches = c->variant->reference && (!domain || domain > SMALL_DOMAIN);
    if (operation_variant(c)->error_is_measured || !(cpu_searches || (has_rival && !domain)))
        return NULL;
    if (g_once_init_enter(&source)) {
        g_autofree char *path = g_build_filename(paths_bench(), "warpmark", NULL);
        g_once_init_leave(&source,
                          source_new("the generator", path, "#include <kinds/function/generate.cuh>", NULL));
    }
    int sorts = 0;
    for (const WmType *type = operation->signature.types.operand;
         type < operation->signature.types.operand + operation->signature.types.operands; type++)
        for (guint f = 0; f < type->fields; f++)
            sorts |= wm_sort_of(type->field[f]);
    g_autofree char *before = g_strdup_printf("#define WM_HOSTILE_SORTS %d\n", sorts),
                    *text = g_strdup_printf(KERNEL WM_GENERATE_KERNEL
                                            "(WmGenerateArgs wm_args) { wm::generate<%s>(wm_args); }\n",
                                            truth(operation->constrained));
    return compiler_request(compiler, source,
                            &(Build){build->arch, .toolchain = build->toolchain, .assembler = build->assembler},
                            (Wrapping){"kinds/function/abi.h", before, text});
}

StageRecord *function_build_checks(const Services *services, const Case *c) {
    bool sweeps = false;
    EACH (const OperationVariant, other, c->benchmark->variants)
        sweeps |= !other->variant.skip && domain_sweep(&other->operation.domain,
                                                       &other->operation.signature.types, &(WmSweepRanges){0});
    g_autofree char *compare = g_strdup_printf(
                        KERNEL "__launch_bounds__(WM_BLOCK) " WM_COMPARE_KERNEL
                               "(WmCompareArgs wm_args) { wm::compare<WmVariant, %s, %s>(wm_args); }\n",
                        truth(sweeps), truth(has_mixed_results(c))),
                    *as_rival = g_strconcat(CHECK_KERNEL, compare, NULL);
    g_autoptr(GString) kernels = g_string_new(compare);
    OperationChecks *checks = append_calls(kernels, services, c);
    if (function_variant(c)->has_gpu_reference)
        checks->gpu_reference = checked_code_new(services->compiler, c, c->benchmark->build,
                                                 "wm::GpuReference<void>", HEADER, as_rival, FUNCTION_PROBE);
    return checks_compile(checks, services, c, HEADER, kernels->str, FUNCTION_PROBE);
}

/* `run` is to answer within a second. A budget can lengthen a sweep, and never shortens it. */
static SearchBudget budget_of(const Settings *settings, bool measures_error) {
    const double asked = settings->budget_seconds,
                 sweep =
                     MAX(asked, settings->verify_only || measures_error ? settings->timeout_seconds / 2 : 0.25);
    return asked > 0 || settings->verify_only
               ? (SearchBudget){asked > 0 ? asked : 0.25, sweep, G_MAXUINT64, G_MAXUINT64}
               : (SearchBudget){0.027, sweep, 1 << 28, SMALL_DOMAIN};
}

void function_job_fill(Job *job, FunctionCheckJob *own, const Pairing *pairing) {
    const FunctionVariant *variant = function_variant(pairing->records->c);
    const Settings *settings = pairing->services->settings;
    check_job_fill(job, &own->check, pairing);
    job_attach_module(job, &own->generator, pairing->generator);
    job_attach(job, &own->out_of_range, variant->out_of_range->data, variant->out_of_range->len);
    own->budget = budget_of(settings, variant->base.error_is_measured);
    own->exhaustive = settings->exhaustive;
    own->misfolded = variant->misfolded;
}

Job *function_check_job(const Pairing *pairing) {
    Job *job = job_new(&FUNCTION_CHECK_JOB);
    function_job_fill(job, PAYLOAD(FunctionCheckJob, job), pairing);
    return job;
}

bool function_verify(const Services *services, const CaseGroup *group, GError **error) {
    return operation_verify(
        &(VerifySteps){.job = function_check_job, .generator = function_generator, .finding = verdict_finding},
        services, group, error);
}

void function_record_verdict(Result *result, const CaseRecords *records) {
    const FunctionReport *report = (const FunctionReport *)report_of(records);
    const FunctionVariant *variant = function_variant(records->c);
    const Signature *signature = &variant->base.operation.signature;
    VerificationRecord *record = &result->verification;
    if (!report)
        return;
    record_verdict(result, records);
    for (gsize i = 0, in = row_size(&signature->types); i < variant->out_of_range->len / in; i++) {
        OutsideDomainRecord *outside = outside_domain_record_add(record);
        text_take(&outside->input, row_format(signature, variant->out_of_range->data + i * in));
        text_take(&outside->result, value_format(&signature->types.result,
                                                 report->out_of_range + i * result_size(&signature->types)));
    }
}
