/* In the worker: holds a memory operation against its reference or its rival, and then against itself under
 * contention. */
#include "kinds/atomic/check.h"

#include "kinds/operation/oracle.h"

#include <float.h>
#include <math.h>

typedef struct {
    Oracle oracle;
    const AtomicCheckJob *job;
    Serial serial[2]; /* by Side */
} AtomicCheck;

static guint8 *run_alone(const Oracle *oracle, Side side, const GByteArray *rows) {
    return (guint8 *)serial_run_each(&((const AtomicCheck *)oracle)->serial[side], rows);
}

static bool has_subnormal(const WmSignature *types, const guint8 *row) {
    bool found = false;
    for (guint i = 0; i < types->operands; i++)
        for (const WmField *field = types->operand[i].field;
             field < types->operand[i].field + types->operand[i].fields; field++) {
            wm_u64 magnitude = wm_magnitude(*field, field_bits(*field, row + row_offset(types, i)));
            found |= field->kind == WM_FLOAT && magnitude > 0 && magnitude >> wm_mantissa_bits(WM_FLOAT) == 0;
        }
    return found;
}

static bool flushes(const SerialNeeds *needs) { return needs->facts.adds_floats_atomically && !needs->shared; }

/* A flushed operand moves a sum by less than the least normal float, which a rounding can double twice. A sum
 * that is regrouped starts from 0, and 0 + -0 is 0. */
static Explanation explain_field(const AtomicCheck *check, WmField field, ResultBatch one) {
    const AtomicCheckJob *job = check->job;
    const double got = wm_real(field, field_bits(field, one.got)),
                 expected = wm_real(field, field_bits(field, one.expected));
    if (field.kind == WM_FLOAT && (flushes(&job->needs) || (!one.certain && flushes(&job->rivals_needs))) &&
        fabs(got - expected) <= 4 * FLT_MIN &&
        (got != expected || has_subnormal(check->oracle.types, one.rows)))
        return BY_FLUSHING;
    return got == expected && field_bits(field, one.rows) == wm_sign_bit(field) &&
                   (may_regroup(&job->needs) || (!one.certain && may_regroup(&job->rivals_needs)))
               ? BY_REGROUPING
               : UNEXPLAINED;
}

static Explanation explain(const Oracle *oracle, ResultBatch one) {
    const WmType *type = &oracle->types->result;
    Explanation explanation = UNEXPLAINED;
    for (const WmField *field = type->field; field < type->field + type->fields; field++) {
        if (wm_agrees(*field, field_bits(*field, one.got), field_bits(*field, one.expected), oracle->tolerance))
            continue;
        explanation =
            wm_is_floating(field->kind) ? explain_field((const AtomicCheck *)oracle, *field, one) : UNEXPLAINED;
        if (!explanation)
            break;
    }
    return explanation;
}

static void check_alone(AtomicCheck *check) {
    Oracle *oracle = &check->oracle;
    CheckReport *report = oracle->report;
    oracle->run = run_alone;
    oracle->explain = explain;
    if (!oracle->cpu.function && has_rival(oracle))
        check->serial[SIDE_RIVAL] = serial_new(oracle->gpu, &oracle->job->base, side_module(oracle, SIDE_RIVAL),
                                               &check->job->rivals_needs);
    g_autoptr(GByteArray) rows = oracle_samples(oracle);
    report->sampled =
        (InputCount){rows->len / row_size(oracle->types), oracle_judge_plain(oracle, rows, &report->mismatch)};
    oracle_shrink(oracle, oracle_judge_plain, &report->mismatch);
    if (oracle->types->returns_old)
        serial_find_sentinel(&check->serial[SIDE_OWN], rows);
}

static GBytes *check_atomic(Gpu *gpu, const Job *whole) {
    const AtomicCheckJob *job = PAYLOAD(AtomicCheckJob, whole);
    AtomicReport report = {0};
    AtomicCheck check = {oracle_new(gpu, &job->check, &report.check),
                         job,
                         {serial_new(gpu, &job->check.base, &job->check.base.checks, &job->needs)}};
    if (job->in_full)
        check_alone(&check);
    if (job->check.scope == CHECK_ALL)
        check_races(&check.serial[SIDE_OWN], &job->contention, job->in_full, &report);
    return g_bytes_new(&report, sizeof report);
}

const JobType ATOMIC_CHECK_JOB = {"verify an atomic", sizeof(AtomicCheckJob), true, check_atomic};
