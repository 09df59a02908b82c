#include "kinds/operation/oracle.h"

#include "kinds/operation/rows.h"
#include "kinds/operation/samples.h"
#include "values/hostile.h"
#include "values/simpler.h"

#include <math.h>
#include <string.h>

enum { MOST_SHRINKS = 256 };

Oracle oracle_new(Gpu *gpu, const CheckJob *job, CheckReport *report) {
    const Operation *operation = &job->base.operation;
    const Oracle oracle = {
        gpu, job, &operation->signature.types, operation->tolerance, cpu_reference(gpu, &job->base), report};
    if (job->split_reference) {
        g_autoptr(GByteArray) rows = rows_timed(gpu, &job->base);
        report->reference_is_spoilt = cpu_loses_errors(&oracle.cpu, &job->base, rows);
    }
    return oracle;
}

GByteArray *oracle_samples(const Oracle *oracle) {
    const CheckJob *job = oracle->job;
    GByteArray *rows = g_byte_array_new();
    if (job->scope != CHECK_WITNESSES) {
        const GByteArray *hostile = samples_hostile(&job->base);
        g_autoptr(GByteArray) constants =
            hostile_constant_rows((const WmHostilePlan *)job->plan.data, job->base.seed);
        g_byte_array_append(rows, job->literals.data, (guint)job->literals.size);
        g_byte_array_append(g_byte_array_append(rows, hostile->data, hostile->len), constants->data,
                            constants->len);
        rows_constrain(oracle->gpu, &job->base, rows);
    }
    /* A witness has been constrained already, and gets a warp to itself. */
    gsize size = row_size(oracle->types);
    while (job->witnesses.size && rows->len / size % WM_WARP)
        memcpy(rows_append(rows, size), job->witnesses.data, size);
    g_autoptr(GByteArray) witnesses = rows_for_warps(job->witnesses.data, job->witnesses.size, size);
    return g_byte_array_append(rows, witnesses->data, witnesses->len);
}

static const WmType *expected_type(const Oracle *oracle, ResultBatch batch) {
    return batch.expected_type ? batch.expected_type : &oracle->types->result;
}

static bool is_mixed(const Oracle *oracle, ResultBatch batch) {
    return batch.expected_type && !type_equal(batch.expected_type, &oracle->types->result);
}

bool oracle_agrees(const Oracle *oracle, ResultBatch one) {
    const WmType *type = &oracle->types->result;
    if (one.also && value_agrees(type, one.got, one.also, (WmTolerance){0}))
        return true;
    return is_mixed(oracle, one) ? numbers_agree(type->field[0], one.got, one.expected_type->field[0],
                                                 one.expected, oracle->tolerance)
                                 : value_agrees(type, one.got, one.expected, oracle->tolerance);
}

void oracle_keep(const Oracle *oracle, ResultBatch one, Mismatch *mismatch) {
    if (mismatch->found && (one.certain == mismatch->certain
                                ? mismatch->contended || !row_is_simpler(oracle->types, one.rows, mismatch->row)
                                : !one.certain))
        return;
    g_autofree char *input = row_format(&oracle->job->base.operation.signature, one.rows),
                    *got = value_format(&oracle->types->result, one.got),
                    *expected = value_format(expected_type(oracle, one), one.expected);
    *mismatch = (Mismatch){.found = true, .certain = one.certain};
    memcpy(mismatch->row, one.rows, row_size(oracle->types));
    memcpy(mismatch->right, one.expected, WM_SLOT((gsize)expected_type(oracle, one)->size));
    bool written = !one.how;
    for (gsize i = 0; i < result_size(oracle->types); i++)
        written |= one.got[i] != POISON;
    COPY_TEXT(mismatch->how, one.how ? one.how : "");
    COPY_TEXT(mismatch->input, input);
    COPY_TEXT(mismatch->got, written ? got : "no value (the result is undefined)");
    COPY_TEXT(mismatch->expected, expected);
}

/* Of two explanations, the one that is listed first is shown. */
static bool is_explained(const Oracle *oracle, ResultBatch one) {
    CheckReport *report = oracle->report;
    Explanation explanation = oracle->explain ? oracle->explain(oracle, one) : UNEXPLAINED;
    if (explanation && (!report->explained_by || explanation <= report->explained_by)) {
        report->explained.found &= explanation == report->explained_by;
        report->explained_by = explanation;
        oracle_keep(oracle, one, &report->explained);
    }
    return explanation != UNEXPLAINED;
}

guint64 oracle_judge(const Oracle *oracle, ResultBatch batch, Mismatch *mismatch) {
    const gsize in = row_size(oracle->types), out = result_size(oracle->types),
                want = WM_SLOT((gsize)expected_type(oracle, batch)->size);
    const bool mixed = is_mixed(oracle, batch);
    guint64 mismatches = 0;
    for (gsize i = 0; i < batch.count && !oracle->gpu->error; i++) {
        ResultBatch one = {batch.rows + i * in,
                           batch.got + i * out,
                           batch.expected + i * want,
                           1,
                           batch.certain,
                           batch.how,
                           batch.also ? batch.also + i * out : NULL,
                           batch.expected_type};
        if (!mixed && memcmp(one.got, one.expected, out) == 0)
            continue;
        bool agrees = oracle_agrees(oracle, one);
        if (!agrees && is_explained(oracle, one))
            continue;
        if (!mixed && mismatch == &oracle->report->mismatch)
            oracle->report->max_ulps =
                fmax(oracle->report->max_ulps, value_ulps(&oracle->types->result, one.got, one.expected));
        if (!agrees)
            oracle_keep(oracle, one, mismatch);
        mismatches += !agrees;
    }
    return mismatches;
}

/* A stated result is certain, whatever the other rows are held against. */
void oracle_judge_vectors(const Oracle *oracle, ResultBatch batch, Mismatch *mismatch) {
    const CheckJob *job = oracle->job;
    gsize in = row_size(oracle->types), out = result_size(oracle->types);
    for (gsize i = 0; i < MIN(batch.count, job->vector_results.size / out); i++) {
        ResultBatch one = {job->literals.data + i * in,
                           batch.got + i * out,
                           job->vector_results.data + i * out,
                           1,
                           true,
                           batch.how,
                           batch.also ? batch.also + i * out : NULL};
        if (memcmp(one.rows, batch.rows + i * in, in) == 0)
            oracle_judge(oracle, one, mismatch);
    }
}

guint64 oracle_judge_plain(const Oracle *oracle, const GByteArray *rows, Mismatch *mismatch) {
    bool by_cpu = oracle->cpu.function != NULL;
    g_autofree guint8 *got = oracle->run(oracle, SIDE_OWN, rows),
                      *expected = by_cpu              ? cpu_results(&oracle->cpu, rows)
                                  : has_rival(oracle) ? oracle->run(oracle, SIDE_RIVAL, rows)
                                                      : NULL;
    ResultBatch batch = {rows->data, got,
                         expected,   rows->len / row_size(oracle->types),
                         by_cpu,     .expected_type = by_cpu ? NULL : &oracle->job->rival.result};
    oracle_judge_vectors(oracle, batch, mismatch);
    return expected ? oracle_judge(oracle, batch, mismatch) : 0;
}

/* Each field is simplified in turn, and then all at once, until a whole round brings nothing. */
void oracle_shrink(const Oracle *oracle, RowJudge judge, Mismatch *mismatch) {
    const OperationJob *job = &oracle->job->base;
    const gsize size = row_size(oracle->types);
    const guint ways = simpler_ways(oracle->types);
    if (!mismatch->found || mismatch->contended || oracle->job->scope == CHECK_WITNESSES)
        return;
    for (guint tries = 0, way = 0, fruitless = 0;
         fruitless < ways && tries < MOST_SHRINKS && !oracle->gpu->error; tries++) {
        g_autofree guint8 *before = g_memdup2(mismatch->row, size);
        g_autoptr(GByteArray) simpler = simpler_rows(oracle->types, &job->operation.domain, before, way),
                              rows = oracle->job->collective ? rows_for_warps(simpler->data, simpler->len, size)
                                                             : g_byte_array_ref(simpler);
        rows_constrain(oracle->gpu, job, rows);
        if (rows->len)
            judge(oracle, rows, mismatch);
        bool gained = memcmp(before, mismatch->row, size) != 0;
        fruitless = gained ? 0 : fruitless + 1;
        way = gained ? way : (way + 1) % ways;
        gpu_still_busy(oracle->gpu);
    }
}
