/* The error of an approximate function. The GPU goes through the domain and names the worst inputs; every error
 * that is reported comes from the CPU, on those and on the hostile samples. */
#include "gpu/verify.h"

#include <math.h>
#include <string.h>

/* Of a domain that is too large to sweep, so many inputs are drawn, and as many again from the timed domain. */
enum { DRAWN = 1 << 28 };

/* CUDA's double-precision functions keep within a few of their own last places. */
static const double GPU_EXACT_SHARE = 0x1p-48;

typedef struct {
    const Oracle *oracle;
    WmAccuracyArgs args;
} Pass;

static void launch(gpointer context, wm_u32 first, wm_u32 count) {
    Pass *pass = context;
    pass->args.sweep.first = first;
    pass->args.sweep.count = count;
    gpu_launch(pass->oracle->gpu, sweep_grid(pass->oracle, 0, "wm_accuracy", count), &pass->args);
}

static void append_nominees(GByteArray *rows, const Pass *pass, const WmNominees *nominees) {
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
    const Subject *subject = &oracle->work->job.subject;
    Verdict *verdict = oracle->verdict;
    Pass pass = {oracle, {.sweep.tolerance = subject->tolerance}};
    WmSweepArgs timed = {0};
    guint64 inputs = domain_sweep(domain, oracle->types, &pass.args.sweep);
    domain_sweep(&subject->timed_domain, oracle->types, &timed);
    memcpy(pass.args.timed_low, timed.low, sizeof timed.low);
    memcpy(pass.args.timed_last, timed.last_digit, sizeof timed.last_digit);
    pass.args.seed = inputs ? 0 : seed;
    pass.args.sweep.tally = gpu_filled(oracle->gpu, BUFFER_TALLY, sizeof(WmAccuracyTally), 0);
    guint64 done = sweep_in_chunks(oracle, inputs ? inputs : DRAWN, DRAWN, launch, &pass);

    WmAccuracyTally tally;
    gpu_download(oracle->gpu, &tally, BUFFER_TALLY, sizeof tally);
    append_nominees(rows, &pass, &tally.nominees);
    verdict->swept += done;
    verdict->swept_mismatches += tally.over;
    for (WmRegion region = 0; region < WM_REGIONS; region++)
        verdict->accuracy.region[region].non_finite += tally.non_finite[region];
    return inputs && done == inputs;
}

static void raise_peak(Peak *peak, double error, const guint8 *row, gsize size) {
    if (peak->found && error <= peak->error)
        return;
    *peak = (Peak){.found = true, .error = error};
    memcpy(peak->row, row, size);
}

static void add_error(const Oracle *oracle, const guint8 *row, WmDeviation deviation, bool bounded,
                      bool finite) {
    Accuracy *accuracy = &oracle->verdict->accuracy;
    const bool lies_in[WM_REGIONS] = {
        true, bounded, domain_holds(&oracle->work->job.subject.timed_domain, oracle->types, row)};
    for (WmRegion region = 0; region < WM_REGIONS; region++) {
        Errors *errors = &accuracy->region[region];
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
    g_autofree char *input = row_format(&oracle->work->job.subject.signature, row);
    g_set_error(&oracle->gpu->error, WM_ERROR, ERROR_FAILED,
                "at %s WM_EXACT_VALUE gives %.17g, and the CPU %.17g", input, on_gpu, on_cpu);
}

static void judge_row(const Oracle *oracle, const guint8 *row, const guint8 *got, const double *exact,
                      const WmStandard *standard, const char *how) {
    const Subject *subject = &oracle->work->job.subject;
    const WmType *type = &oracle->types->result;
    WmTolerance bound = subject->has_bound ? standard->bound : subject->tolerance;
    WmDeviation deviation = {0};
    Value nearest = {0};
    for (guint f = 0; f < type->fields; f++) {
        check_exact(oracle, row, standard->exact[f], exact[f]);
        wm_deviate(&deviation, (wm_u32)field_bits(type->field[f], got), exact[f], bound);
        field_set_bits(type->field[f], nearest.bytes, wm_nearest_float(exact[f]));
    }
    if (!how)
        add_error(oracle, row, deviation, wm_is_bound(bound), isfinite((float)exact[0]));
    if (deviation.share > 1) {
        oracle->verdict->mismatches++;
        oracle_keep(oracle, (Batch){row, got, nearest.bytes, 1, true, how},
                    subject->has_bound ? &oracle->verdict->over_bound : &oracle->verdict->mismatch);
    }
}

static void judge_rows(const Oracle *oracle, const GByteArray *rows, const guint8 *got, const char *how) {
    Gpu *gpu = oracle->gpu;
    gsize size = row_size(oracle->types), count = rows->len / size, fields = oracle->types->result.fields;
    /* The CPU reference gives a double for each float. */
    WmSignature widened = *oracle->types;
    widened.result.size *= 2;
    Oracle precise = *oracle;
    precise.types = &widened;
    g_autofree double *exact = (double *)oracle_expected(&precise, rows);
    g_autofree WmStandard *standards = g_new(WmStandard, count);
    rows_launch(gpu, gpu_function(gpu, oracle->work, 0, "wm_standards"), rows, size, 0, BUFFER_RESULTS,
                sizeof *standards);
    gpu_download(gpu, standards, BUFFER_RESULTS, count * sizeof *standards);
    for (gsize i = 0; i < count && !gpu->error; i++)
        judge_row(oracle, rows->data + i * size, got + i * result_size(oracle->types), exact + i * fields,
                  &standards[i], how);
}

void verify_within_bound(Gpu *gpu, const Work *work, Verdict *verdict, Batch batch) {
    Oracle oracle = oracle_new(gpu, work, verdict);
    g_autoptr(GByteArray) rows =
        g_byte_array_append(g_byte_array_new(), batch.rows, (guint)(batch.count * row_size(oracle.types)));
    judge_rows(&oracle, rows, batch.got, batch.how);
}

void verify_accuracy(const Oracle *oracle, const GByteArray *samples) {
    const Job *job = &oracle->work->job;
    Verdict *verdict = oracle->verdict;
    g_autoptr(GByteArray) rows = g_byte_array_new();
    for (guint i = 0; i < WM_BINADES; i++)
        verdict->accuracy.binade[i].ulps = verdict->accuracy.binade[i].absolute = NAN;
    g_byte_array_append(rows, samples->data, samples->len);
    verdict->whole_domain = go_through(oracle, &job->subject.domain, 2ULL * job->seed + 1, rows);
    if (!domain_sweep(&job->subject.domain, oracle->types, &(WmSweepArgs){0}))
        go_through(oracle, &job->subject.timed_domain, 2ULL * job->seed + 2, rows);
    rows_constrain(oracle->gpu, oracle->work, 0, rows);
    g_autofree guint8 *got = oracle_run(oracle, 0, rows, 0);
    verdict->inputs = rows->len / row_size(oracle->types);
    judge_rows(oracle, rows, got, NULL);
    /* Rounded twice, the GPU's own exact value is now and then a step off. */
    if (!verdict->mismatches)
        verdict->swept_mismatches = 0;
}
