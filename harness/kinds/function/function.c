#include "kinds/function/verify.h"

#include <string.h>

const StatementRule FIXED_RULE = {"WM_FIXED"},
                    PREPARE_RULE = {"WM_PREPARE", ABOUT_VARIANT, .has_signature = true},
                    FINISH_RULE = {"WM_FINISH", ABOUT_VARIANT, .has_signature = true},
                    MISFOLDED_RULE = {"WM_MISFOLDED", ABOUT_VARIANT}, OUT_OF_RANGE_RULE = {"WM_OUT_OF_RANGE"};
static const StatementRule GPU_REFERENCE_RULE = {"WM_GPU_REFERENCE", .has_signature = true};

static bool read_steps(OperationVariant *variant, const Benchmark *benchmark, GError **error) {
    const char *symbol = variant->variant.symbol;
    const Statement *prepare = benchmark_statement(benchmark, &PREPARE_RULE, symbol),
                    *finish = benchmark_statement(benchmark, &FINISH_RULE, symbol);
    Operation *operation = &variant->operation;
    WmSignature *types = &operation->signature.types;
    *types = operation->own = variant->variant.statement->signature;
    if (prepare && prepare->signature.operands != types->operands)
        return statement_fail(prepare, error,
                              "the prepare step of %s must take as many operands as the variant", symbol);
    if ((operation->prepared = prepare != NULL))
        memcpy(types->operand, prepare->signature.operand, sizeof types->operand);
    if (finish)
        types->result = finish->signature.result;
    return true;
}

static bool read_fixed(Operation *operation, const Benchmark *benchmark, GError **error) {
    const Statement *statement = benchmark_statement(benchmark, &FIXED_RULE, "");
    g_auto(GStrv) names = statement ? split_list(statement->text) : NULL;
    for (char **name = names; name && *name; name++) {
        int operand = signature_find(&operation->signature, *name, error);
        if (operand < 0)
            return statement_blame(statement, error);
        operation->fixed |= 1U << operand;
    }
    return operation->fixed + 1 != 1U << operation->own.operands ||
           statement_fail(statement, error, "WM_FIXED must leave one operand free");
}

static bool read_out_of_range(FunctionVariant *variant, const Benchmark *benchmark, GError **error) {
    const WmSignature *types = &variant->base.operation.signature.types;
    const Statement *statement = benchmark_statement(benchmark, &OUT_OF_RANGE_RULE, "");
    g_auto(GStrv) inputs = g_strsplit(statement ? statement->text : "", ";", 0);
    if (g_strv_length(inputs) > MOST_OUT_OF_RANGE)
        return statement_fail(statement, error, "the limit is %d inputs", MOST_OUT_OF_RANGE);
    for (char **input = inputs; *input; input++) {
        guint8 row[WM_MAX_OPERANDS * WM_MAX_BYTES] = {0};
        if (!operation_read_row(*input, types, row, error))
            return statement_blame(statement, error);
        if (!variant->base.narrower)
            g_byte_array_append(variant->out_of_range, row, (guint)row_size(types));
    }
    return true;
}

static bool read_gpu_reference(FunctionVariant *variant, const Benchmark *benchmark, GError **error) {
    const Operation *operation = &variant->base.operation;
    const Statement *statement = benchmark_statement(benchmark, &GPU_REFERENCE_RULE, "");
    if (!statement || variant->base.own_reference)
        return true;
    if (!signature_equal(&statement->signature, &operation->signature.types))
        return statement_fail(statement, error,
                              "WM_GPU_REFERENCE takes a pure function of the variants' own types");
    variant->has_gpu_reference = true;
    return true;
}

bool function_describe(Variant *variant, Benchmark *benchmark, const Overrides *overrides, GError **error) {
    FunctionVariant *own = (FunctionVariant *)variant;
    own->out_of_range = g_byte_array_new();
    own->misfolded = benchmark_statement(benchmark, &MISFOLDED_RULE, variant->symbol) != NULL;
    return read_steps(&own->base, benchmark, error) &&
           operation_describe(&own->base, "a, b, c, d", benchmark, overrides, error) &&
           read_fixed(&own->base.operation, benchmark, error) && read_out_of_range(own, benchmark, error) &&
           read_gpu_reference(own, benchmark, error);
}

void function_clear(Variant *variant) {
    FunctionVariant *own = (FunctionVariant *)variant;
    g_clear_pointer(&own->out_of_range, g_byte_array_unref);
    operation_clear(&own->base);
}

static void record(Result *result, const CaseRecords *records) {
    function_record_figures(result, records);
    function_record_verdict(result, records);
}

const Kind FUNCTION_KIND = {
    .description = "a pure function",
    .statements = (const StatementRule *const[]){FUNCTION_RULES, &GPU_REFERENCE_RULE, NULL},
    .jobs = (const JobType *const[]){&FUNCTION_CHECK_JOB, &FUNCTION_TIMING_JOB, &FUNCTION_LOOP_CHECK_JOB,
                                     &FUNCTION_LOOP_JOB, NULL},
    .variant_size = sizeof(FunctionVariant),
    .describe = function_describe,
    .build_checks = function_build_checks,
    .verify = function_verify,
    .record = record,
    FUNCTION_TIMING_STAGES};
