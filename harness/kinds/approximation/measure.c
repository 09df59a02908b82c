/* The error of an approximate function. The GPU goes through the domain and names the worst inputs; every error
 * that is reported comes from the CPU, on those and on the hostile samples. */
#include "kinds/approximation/approximation.h"
#include "kinds/function/check.h"
#include "kinds/function/stretch.h"
#include "kinds/operation/rows.h"

#include <math.h>
#include <string.h>

/* Of a domain that is too large to sweep, so many inputs are drawn, and as many again from the timed domain. */
enum { DRAWN = 1 << 28 };

/* CUDA's double-precision functions keep within a few of their own last places. */
static const double GPU_EXACT_SHARE = 0x1p-48;

typedef struct {
    const Oracle *oracle;
    WmAccuracyArgs args;
} ErrorPass;

static AccuracyReport *report_in(const Oracle *oracle) { return (AccuracyReport *)oracle->report; }

static const AccuracyJob *job_in(const Oracle *oracle) { return (const AccuracyJob *)oracle->job; }

static StretchEnd launch(gpointer context, guint64 first, guint count) {
    ErrorPass *pass = context;
    Gpu *gpu = pass->oracle->gpu;
    pass->args.stretch.first = (wm_u32)first;
    pass->args.stretch.count = count;
    gpu_launch(
        gpu,
        stretch_grid(gpu, gpu_function(gpu, side_module(pass->oracle, SIDE_OWN), WM_ACCURACY_KERNEL), count),
        &pass->args);
    gpu_wait(gpu);
    return STRETCH_DONE;
}

static void append_nominees(GByteArray *rows, const ErrorPass *pass, const WmNominees *nominees) {
    wm_u64 keyed[sizeof *nominees / sizeof(wm_u64)];
    memcpy(keyed, nominees, sizeof keyed);
    for (gsize i = 0; i < G_N_ELEMENTS(keyed); i++) {
        wm_u32 index = (wm_u32)keyed[i], digits = index;
        for (guint k = 0; keyed[i] && k < pass->oracle->types->operands; k++)
            g_byte_array_append(rows, (guint8 *)&(wm_u64){wm_accuracy_operand(&pass->args, k, index, &digits)},
                                sizeof(wm_u64));
    }
}

/* Returns whether that was the whole domain. */
static bool go_through(const Oracle *oracle, const Domain *domain, guint64 seed, GByteArray *rows) {
    const Operation *operation = &oracle->job->base.operation;
    AccuracyReport *report = report_in(oracle);
    ErrorPass pass = {oracle, {.tolerance = operation->tolerance}};
    WmSweepRanges *ranges = &pass.args.stretch.ranges;
    *ranges = (WmSweepRanges){.inputs = DRAWN, .stride = 1};
    guint64 inputs = domain_sweep(domain, oracle->types, ranges);
    pass.args.stretch.step = wm_sweep_index(ranges, WM_BLOCK);
    domain_sweep(&operation->timed_domain, oracle->types, &pass.args.timed);
    pass.args.seed = inputs ? 0 : seed;
    pass.args.tally = gpu_filled(oracle->gpu, BUFFER_TALLY, sizeof(WmAccuracyTally), 0);
    guint64 done = in_stretches(oracle->gpu,
                                (Course){ranges->inputs, DRAWN, job_in(oracle)->function.budget.sweep_seconds},
                                launch, &pass);

    WmAccuracyTally tally;
    gpu_download(oracle->gpu, &tally, BUFFER_TALLY, sizeof tally);
    append_nominees(rows, &pass, &tally.nominees);
    oracle->report->swept.inputs += done;
    oracle->report->swept.mismatches += tally.over;
    for (WmRegion region = 0; region < WM_REGIONS; region++)
        report->accuracy.region[region].non_finite += tally.non_finite[region];
    return inputs && done == inputs;
}

static void raise_peak(WorstError *peak, double error, const guint8 *row, gsize size) {
    if (peak->found && error <= peak->error)
        return;
    *peak = (WorstError){.found = true, .error = error};
    memcpy(peak->row, row, size);
}

static void add_error(const Oracle *oracle, const guint8 *row, WmDeviation deviation, bool bounded,
                      bool finite) {
    Accuracy *accuracy = &report_in(oracle)->accuracy;
    const bool lies_in[WM_REGIONS] = {
        true, bounded, domain_holds(&oracle->job->base.operation.timed_domain, oracle->types, row)};
    for (WmRegion region = 0; region < WM_REGIONS; region++) {
        RegionErrors *errors = &accuracy->region[region];
        if (!lies_in[region])
            continue;
        /* A hostile sample may show what the drawn ones missed. */
        errors->non_finite = MAX(errors->non_finite, (guint64)deviation.non_finite);
        if (deviation.non_finite)
            continue;
        raise_peak(&errors->ulps, deviation.ulps, row, row_size(oracle->types));
        raise_peak(&errors->absolute, deviation.absolute, row, row_size(oracle->types));
    }
    accuracy->share = fmax(accuracy->share, deviation.share);
    /* An infinity or NaN that is right says nothing of the error near it. */
    guint binade = wm_binade(field_bits(wm_float_field(), row));
    if (!deviation.non_finite && finite) {
        accuracy->binade[binade].ulps = fmax(accuracy->binade[binade].ulps, deviation.ulps);
        accuracy->binade[binade].absolute = fmax(accuracy->binade[binade].absolute, deviation.absolute);
    }
}

/* A wrong WM_EXACT_VALUE would have the GPU name the wrong inputs, and miss the worst. */
static void check_exact(const Oracle *oracle, const guint8 *row, double on_gpu, double on_cpu) {
    bool beyond_floats = !isfinite((float)on_cpu) || (float)on_cpu == 0;
    if (oracle->gpu->error || fabs(on_gpu - on_cpu) <= GPU_EXACT_SHARE * fabs(on_cpu) ||
        (beyond_floats &&
         wm_agrees(wm_float_field(), wm_nearest_float(on_gpu), wm_nearest_float(on_cpu), (WmTolerance){0})))
        return;
    g_autofree char *input = row_format(&oracle->job->base.operation.signature, row);
    g_set_error(&oracle->gpu->error, WM_ERROR, ERROR_FAILED,
                "at %s WM_EXACT_VALUE gives %.17g, and the CPU %.17g", input, on_gpu, on_cpu);
}

static void judge_row(const Oracle *oracle, const guint8 *row, const guint8 *got, const double *exact,
                      const WmStandard *standard, const char *how) {
    const Operation *operation = &oracle->job->base.operation;
    const WmType *type = &oracle->types->result;
    WmTolerance bound = job_in(oracle)->has_bound ? standard->bound : operation->tolerance;
    WmDeviation deviation = {0}, from_tolerance = {0};
    Value nearest = {0};
    for (guint f = 0; f < type->fields; f++) {
        check_exact(oracle, row, standard->exact[f], exact[f]);
        wm_deviate(&deviation, (wm_u32)field_bits(type->field[f], got), exact[f], bound);
        wm_deviate(&from_tolerance, (wm_u32)field_bits(type->field[f], got), exact[f], operation->tolerance);
        field_set_bits(type->field[f], nearest.bytes, wm_nearest_float(exact[f]));
    }
    if (!how)
        add_error(oracle, row, deviation, wm_is_bound(bound), isfinite((float)exact[0]));
    if (job_in(oracle)->has_both && from_tolerance.share > 1)
        oracle_keep(oracle, (ResultBatch){row, got, nearest.bytes, 1, true, how}, &oracle->report->mismatch);
    if (deviation.share > 1) {
        oracle->report->sampled.mismatches++;
        oracle_keep(oracle, (ResultBatch){row, got, nearest.bytes, 1, true, how},
                    job_in(oracle)->has_bound ? &report_in(oracle)->over_bound : &oracle->report->mismatch);
    }
}

static void judge_rows(const Oracle *oracle, const GByteArray *rows, const guint8 *got, const char *how) {
    Gpu *gpu = oracle->gpu;
    gsize size = row_size(oracle->types), count = rows->len / size, fields = oracle->types->result.fields;
    /* The CPU reference gives a double for each float. */
    WmSignature widened = *oracle->types;
    widened.result.size *= 2;
    CpuReference precise = cpu_reference(gpu, &oracle->job->base);
    precise.types = &widened;
    g_autofree double *exact = gpu->error ? NULL : (double *)cpu_results(&precise, rows);
    g_autofree WmStandard *standards =
        (WmStandard *)rows_run(gpu, gpu_function(gpu, side_module(oracle, SIDE_OWN), WM_STANDARDS_KERNEL), rows,
                               size, 0, sizeof *standards);
    for (gsize i = 0; exact && i < count && !gpu->error; i++)
        judge_row(oracle, rows->data + i * size, got + i * result_size(oracle->types), exact + i * fields,
                  &standards[i], how);
}

/* The folder may compute an approximate function better than the hardware does. */
static void judge_literals(const FunctionCheck *check, ResultBatch batch) {
    g_autoptr(GByteArray) rows = g_byte_array_append(g_byte_array_new(), batch.rows,
                                                     (guint)(batch.count * row_size(check->oracle.types)));
    judge_rows(&check->oracle, rows, batch.got, batch.how);
}

static void measure_errors(const Oracle *oracle, const GByteArray *samples) {
    const OperationJob *job = &oracle->job->base;
    AccuracyReport *report = report_in(oracle);
    g_autoptr(GByteArray) rows = g_byte_array_new();
    for (guint i = 0; i < WM_BINADES; i++)
        report->accuracy.binade[i].ulps = report->accuracy.binade[i].absolute = NAN;
    g_byte_array_append(rows, samples->data, samples->len);
    oracle->report->whole_domain = go_through(oracle, &job->operation.domain, 2ULL * job->seed + 1, rows);
    if (!domain_sweep(&job->operation.domain, oracle->types, &(WmSweepRanges){0}))
        go_through(oracle, &job->operation.timed_domain, 2ULL * job->seed + 2, rows);
    rows_constrain(oracle->gpu, job, rows);
    g_autofree guint8 *got = oracle->run(oracle, SIDE_OWN, rows);
    oracle->report->sampled.inputs = rows->len / row_size(oracle->types);
    judge_rows(oracle, rows, got, NULL);
    /* Rounded twice, the GPU's own exact value is now and then a step off. */
    if (!oracle->report->sampled.mismatches)
        oracle->report->swept.mismatches = 0;
}

static GBytes *check_approximation(Gpu *gpu, const Job *job) {
    AccuracyReport report = {0};
    FunctionCheck check = function_check_begin(gpu, &PAYLOAD(AccuracyJob, job)->function, &report.function);
    g_autoptr(GByteArray) rows = oracle_samples(&check.oracle);
    /* The error is measured on the plain call, so the other ways of calling are held against that. */
    check.oracle.cpu.function = NULL;
    check.judge_literals = judge_literals;
    check_calls(&check, rows);
    if (check.oracle.job->scope == CHECK_ALL) {
        oracle_judge_plain(&check.oracle, rows, &report.function.check.mismatch);
        measure_errors(&check.oracle, rows);
    }
    return g_bytes_new(&report, sizeof report);
}

const JobType ACCURACY_JOB = {"measure errors", sizeof(AccuracyJob), true, check_approximation};
