#include "kinds/approximation/approximation.h"

static const StatementRule EXACT_VALUE_RULE = {"WM_EXACT_VALUE"}, BOUND_RULE = {"WM_BOUND", ABOUT_VARIANT};

static bool claims(const Benchmark *benchmark, G_GNUC_UNUSED const Statement *variant) {
    return benchmark_statement(benchmark, &EXACT_VALUE_RULE, "") != NULL;
}

static bool is_approximate(const Case *c) { return operation_variant(c)->error_is_measured; }

static bool holds_floats(const WmType *type, guint most) {
    bool floats = type->fields <= most && type->size == type->fields * sizeof(float);
    for (guint f = 0; f < type->fields; f++)
        floats = floats && type->field[f].kind == WM_FLOAT;
    return floats;
}

static bool describe(Variant *variant, Benchmark *benchmark, const Overrides *overrides, GError **error) {
    ApproximateVariant *own = (ApproximateVariant *)variant;
    const OperationVariant *base = &own->base.base;
    const Statement *exact = benchmark_statement(benchmark, &EXACT_VALUE_RULE, ""),
                    *bound = benchmark_statement(benchmark, &BOUND_RULE, variant->symbol);
    if (!function_describe(variant, benchmark, overrides, error))
        return false;
    /* A variant with a reference of its own computes something else, and is checked as any function is. */
    if (base->own_reference)
        return !bound ||
               statement_fail(bound, error, "WM_BOUND does not apply to a variant with a reference of its own");
    own->base.base.error_is_measured = true;
    own->has_bound = bound && !overrides->tolerance;
    own->has_both = own->has_bound && benchmark_statement(benchmark, &WITHIN_RULE, variant->symbol);
    own->bound = own->has_bound         ? bound->text
                 : base->tolerance_text ? base->tolerance_text
                                        : "correctly rounded";
    const WmSignature *types = &base->operation.signature.types;
    bool floats = holds_floats(&types->result, WM_MAX_APPROXIMATE);
    for (guint i = 0; i < types->operands; i++)
        floats = floats && holds_floats(&types->operand[i], 1);
    if (!floats)
        return statement_fail(exact, error, "WM_EXACT_VALUE is for functions from floats to at most %d floats",
                              WM_MAX_APPROXIMATE);
    return variant->reference ||
           statement_fail(exact, error, "WM_EXACT_VALUE needs a WM_REFERENCE, to confirm its findings");
}

static StageRecord *build_checks(const Services *services, const Case *c) {
    if (!is_approximate(c))
        return function_build_checks(services, c);
    g_autoptr(GString) kernels = g_string_new(NULL);
    OperationChecks *checks = append_calls(kernels, services, c);
    const char *has_bound = truth(approximate_variant(c)->has_bound);
    g_string_append_printf(kernels,
                           KERNEL WM_STANDARDS_KERNEL
                           "(WmCheckArgs wm_args) { wm::standards<WmVariant, %s>(wm_args); }\n" KERNEL
                           "__launch_bounds__(WM_BLOCK) " WM_ACCURACY_KERNEL
                           "(WmAccuracyArgs wm_args) { wm::accuracy<WmVariant, %s>(wm_args); }\n",
                           has_bound, has_bound);
    return checks_compile(checks, services, c, "kinds/approximation/accuracy.cuh", kernels->str,
                          FUNCTION_PROBE);
}

static Job *check_job(const Pairing *pairing) {
    const CaseRecords *records = pairing->records;
    if (!is_approximate(records->c))
        return function_check_job(pairing);
    Job *job = job_new(&ACCURACY_JOB);
    function_job_fill(job, &PAYLOAD(AccuracyJob, job)->function, pairing);
    PAYLOAD(AccuracyJob, job)->has_bound = approximate_variant(records->c)->has_bound;
    PAYLOAD(AccuracyJob, job)->has_both = approximate_variant(records->c)->has_both;
    return job;
}

static char *finding(const CaseRecords *records) {
    const AccuracyReport *report = (const AccuracyReport *)report_of(records);
    char *wrong = verdict_finding(records);
    if (wrong || !is_approximate(records->c) || !report->over_bound.found)
        return wrong;
    g_autofree char *excess = mismatch_text(&report->over_bound, NULL);
    return g_strdup_printf("it exceeds the bound of %s: %s", approximate_variant(records->c)->bound, excess);
}

static bool verify(const Services *services, const CaseGroup *group, GError **error) {
    return operation_verify(
        &(VerifySteps){.job = check_job, .generator = function_generator, .finding = finding}, services, group,
        error);
}

static void record(Result *result, const CaseRecords *records) {
    function_record_figures(result, records);
    function_record_verdict(result, records);
    if (report_of(records) && is_approximate(records->c))
        record_accuracy(result, records);
}

const Kind APPROXIMATION_KIND = {
    .description = "a function with a WM_EXACT_VALUE",
    .statements = (const StatementRule *const[]){FUNCTION_RULES, &EXACT_VALUE_RULE, &BOUND_RULE, NULL},
    .jobs = (const JobType *const[]){&ACCURACY_JOB, NULL},
    .claims = claims,
    .variant_size = sizeof(ApproximateVariant),
    .describe = describe,
    .build_checks = build_checks,
    .verify = verify,
    .record = record,
    FUNCTION_TIMING_STAGES};
