#include "kinds/function/check.h"

#include "kinds/operation/rows.h"

#include <math.h>
#include <string.h>

static guint8 *run_form(const Oracle *oracle, Side side, const GByteArray *rows, guint form) {
    return rows_run(oracle->gpu, gpu_function(oracle->gpu, side_module(oracle, side), WM_CHECK_KERNEL), rows,
                    row_size(oracle->types), form, WM_SLOT((gsize)side_type(oracle, side)->size));
}

static guint8 *run_plain(const Oracle *oracle, Side side, const GByteArray *rows) {
    return run_form(oracle, side, rows, 0);
}

/* A way of calling passes if it gives what the plain call does, or what is right. */
static guint64 judge_in_place(const Oracle *oracle, const GByteArray *rows, Mismatch *mismatch) {
    const Operation *operation = &oracle->job->base.operation;
    const gsize count = rows->len / row_size(oracle->types);
    g_autofree guint8 *plain = NULL, *right = NULL;
    guint64 mismatches = 0;
    for (guint k = 0; k < operation->own.operands; k++) {
        if (!type_equal(&operation->own.operand[k], &operation->own.result))
            continue;
        plain = plain ? plain : run_plain(oracle, SIDE_OWN, rows);
        g_autofree guint8 *got = run_form(oracle, SIDE_OWN, rows, k + 1);
        if (memcmp(got, plain, count * result_size(oracle->types)) == 0)
            continue;
        right = right || !oracle->cpu.function ? right : cpu_results(&oracle->cpu, rows);
        g_autofree char *how = g_strdup_printf("with the result stored over %s", operation->signature.name[k]);
        ResultBatch batch = {rows->data, got, right ? right : plain, count, right != NULL, how, plain};
        mismatches += oracle_judge(oracle, batch, mismatch);
        oracle_judge_vectors(oracle, batch, mismatch);
    }
    return mismatches;
}

/* C leaves much undefined, such as a shift past the width, and there the folder and the hardware may differ.
 * So without a reference to say what is defined, a literal that differs is noted and not condemned. */
static void check_literals(const FunctionCheck *check) {
    const Oracle *oracle = &check->oracle;
    const Attachment *literals = &oracle->job->literals;
    Gpu *gpu = oracle->gpu;
    const gsize in = row_size(oracle->types), count = literals->size / in, out = result_size(oracle->types);
    /* A whole warp evaluates each literal, which matters to an operation across lanes. */
    g_autoptr(GByteArray) rows = rows_for_warps(literals->data, literals->size, in);
    rows_constrain(gpu, &oracle->job->base, rows);
    g_autofree guint8 *plain = run_plain(oracle, SIDE_OWN, rows), *got = g_malloc(count * out);
    for (gsize i = 1; i < count; i++) {
        memcpy(rows->data + i * in, rows->data + i * WM_WARP * in, in);
        memcpy(plain + i * out, plain + i * WM_WARP * out, out);
    }
    g_byte_array_set_size(rows, (guint)(count * in));
    g_autofree guint8 *right = oracle->cpu.function ? cpu_results(&oracle->cpu, rows) : NULL;

    WmCheckArgs args = {.results = gpu_filled(gpu, BUFFER_RESULTS, count * out, POISON)};
    gpu_launch(gpu, (Grid){gpu_function(gpu, &oracle->job->base.checks, WM_LITERAL_KERNEL), 1, WM_WARP, 0},
               &args);
    gpu_wait(gpu);
    gpu_download(gpu, got, BUFFER_RESULTS, count * out);
    ResultBatch batch = {rows->data, got, right ? right : plain, count, right != NULL, "with literal operands",
                         plain};
    bool misfolded = check->job->misfolded;
    if (check->judge_literals)
        check->judge_literals(check, batch);
    else
        oracle_judge(oracle, batch, right && !misfolded ? &oracle->report->form : &oracle->report->literal);
    if (!misfolded)
        oracle_judge_vectors(oracle, batch, &oracle->report->form);
}

void check_calls(const FunctionCheck *check, const GByteArray *rows) {
    const Oracle *oracle = &check->oracle;
    CheckReport *report = oracle->report;
    guint64 mismatches = judge_in_place(oracle, rows, &report->form);
    report->sampled.mismatches = MAX(report->sampled.mismatches, MIN(mismatches, report->sampled.inputs));
    oracle_shrink(oracle, judge_in_place, &report->form);
    if (oracle->job->scope != CHECK_WITNESSES)
        check_literals(check);
}

FunctionCheck function_check_begin(Gpu *gpu, const FunctionCheckJob *job, FunctionReport *report) {
    FunctionCheck check = {oracle_new(gpu, &job->check, &report->check), job};
    check.oracle.run = run_plain;
    if (job->out_of_range.size) {
        const WmSignature *types = check.oracle.types;
        g_autoptr(GByteArray) rows =
            g_byte_array_append(g_byte_array_new(), job->out_of_range.data, (guint)job->out_of_range.size);
        g_autofree guint8 *got = run_plain(&check.oracle, SIDE_OWN, rows);
        memcpy(report->out_of_range, got, rows->len / row_size(types) * result_size(types));
    }
    return check;
}

/* A rival that has passed stands in for the CPU, which is far slower. */
static void go_beyond_samples(const FunctionCheck *check) {
    const Oracle *oracle = &check->oracle;
    const SearchBudget *budget = &check->job->budget;
    const guint64 domain =
        domain_sweep(&oracle->job->base.operation.domain, oracle->types, &(WmSweepRanges){0});
    if (oracle->cpu.function && domain && check->job->exhaustive) {
        check_against_cpu(check, true, domain, INFINITY);
        return;
    }
    if (oracle->cpu.function && domain && domain <= SMALL_DOMAIN)
        check_against_cpu(check, true, domain, budget->sweep_seconds);
    else if (oracle->cpu.function && !oracle->report->mismatch.found &&
             !(has_rival(oracle) && oracle->job->rival.is_trusted))
        check_against_cpu(check, false, budget->most_on_cpu, budget->search_seconds);
    if (has_rival(oracle))
        check_against_rival(check);
}

static GBytes *check_function(Gpu *gpu, const Job *job) {
    FunctionReport report = {0};
    const FunctionCheck check = function_check_begin(gpu, PAYLOAD(FunctionCheckJob, job), &report);
    const Oracle *oracle = &check.oracle;
    g_autoptr(GByteArray) rows = oracle_samples(oracle);
    if (oracle->job->scope != CHECK_CALLS)
        report.check.sampled = (InputCount){rows->len / row_size(oracle->types),
                                            oracle_judge_plain(oracle, rows, &report.check.mismatch)};
    check_calls(&check, rows);
    if (oracle->job->scope == CHECK_ALL)
        go_beyond_samples(&check);
    oracle_shrink(oracle, oracle_judge_plain, &report.check.mismatch);
    return g_bytes_new(&report, sizeof report);
}

const JobType FUNCTION_CHECK_JOB = {"verify a function", sizeof(FunctionCheckJob), true, check_function};
