#include "kinds/atomic/referee.h"

#include "kinds/atomic/history.h"
#include "values/hostile_abi.h"

#include <math.h>

enum { ORDERS = 254, MOST_SUSPECTS = 4, MOST_HISTORY = 2048 };

/* Each chain's operations in the order of their threads, by a counting sort. `returned` gets theirs. */
static Chains chains_of(const Serial *serial, const RaceOutcome *outcome, wm_u64 *returned) {
    Chains chains = chains_new();
    g_array_set_size(chains.starts, outcome->chains + 1);
    g_array_set_size(chains.order, outcome->operations->len);
    guint *starts = (guint *)chains.starts->data;
    EACH_IN (const Applied, applied, outcome->operations)
        starts[applied->chain + 1]++;
    for (guint chain = 0; chain < outcome->chains; chain++) {
        starts[chain + 1] += starts[chain];
        g_array_append_vals(chains.initial,
                            &(wm_u64){row_old(serial->types, outcome->rows, chain % outcome->first_rows)}, 1);
    }
    g_autofree guint *next = g_memdup2(starts, outcome->chains * sizeof *starts);
    EACH_IN (const Applied, applied, outcome->operations) {
        if (returned)
            returned[next[applied->chain]] = applied->returned;
        g_array_index(chains.order, guint, next[applied->chain]++) = applied->row;
    }
    return chains;
}

static guint chain_start(const Chains *chains, guint chain) {
    return g_array_index(chains->starts, guint, chain);
}
static guint chain_length(const Chains *chains, guint chain) {
    return chain_start(chains, chain + 1) - chain_start(chains, chain);
}

static void report_words(Mismatch *mismatch, guint operations, const char *got, const char *expected) {
    if (mismatch->found && mismatch->certain)
        return;
    *mismatch = (Mismatch){.found = true, .certain = true, .contended = true, .how = "under contention"};
    g_snprintf(mismatch->input, sizeof mismatch->input, "%u operations on a cell", operations);
    COPY_TEXT(mismatch->got, got);
    COPY_TEXT(mismatch->expected, expected);
}

void report_race(const Serial *serial, Mismatch *mismatch, guint operations, wm_u64 got, wm_u64 expected) {
    g_autofree char *got_text = value_format(&serial->types->result, (const guint8 *)&got),
                    *expected_text = value_format(&serial->types->result, (const guint8 *)&expected);
    report_words(mismatch, operations, got_text, expected_text);
}

/* Two kernels may fuse the same code differently, which is worth a rounding for each operation. */
static bool final_agrees(const Serial *serial, guint operations, wm_u64 got, wm_u64 expected) {
    const WmType *type = &serial->types->result;
    WmTolerance tolerance = serial->job->operation.tolerance;
    if (facts_may_fuse(serial->needs->facts) && wm_is_floating(type->field[0].kind))
        tolerance.ulps += operations;
    return got == expected || value_agrees(type, (const guint8 *)&got, (const guint8 *)&expected, tolerance);
}

static void shuffle(guint *rows, guint count, wm_u64 *state) {
    for (guint i = count; i > 1; i--) {
        guint other = wm_below(state, i), row = rows[other];
        rows[other] = rows[i - 1];
        rows[i - 1] = row;
    }
}

static bool order_matters(const Serial *serial, const GByteArray *rows, const Chains *chains, guint chain,
                          wm_u64 expected) {
    const guint count = chain_length(chains, chain),
                orders = MIN(ORDERS, 16 * serial->needs->stated.max_addresses);
    const guint *own = &g_array_index(chains->order, guint, chain_start(chains, chain));
    g_autofree guint *order = g_new(guint, count);
    g_auto(Chains) others = chains_new();
    wm_u64 state = serial->job->seed;
    for (guint i = 0; i < count; i++)
        order[i] = own[count - 1 - i];
    for (; others.initial->len < orders; shuffle(order, count, &state))
        chains_add(&others, g_array_index(chains->initial, wm_u64, chain), order, count);
    g_autofree wm_u64 *final = serial_run(serial, rows, &others);
    bool matters = false;
    for (guint i = 0; i < orders; i++)
        matters |= final[i] != expected;
    return matters;
}

bool judge_final(const Serial *serial, const RaceOutcome *outcome, Mismatch *mismatch) {
    g_auto(Chains) chains = chains_of(serial, outcome, NULL);
    /* What the race left behind in the variant's own tables would be collected into the standard. */
    if (serial->needs->stated.has_steps)
        g_free(serial_run(serial, outcome->rows, &chains));
    g_autofree wm_u64 *expected = serial_run(serial, outcome->rows, &chains);
    guint suspects = 0;
    for (guint chain = 0; chain < outcome->chains && suspects < MOST_SUSPECTS && !serial->gpu->error; chain++) {
        if (final_agrees(serial, chain_length(&chains, chain), outcome->final[chain], expected[chain]))
            continue;
        if (!order_matters(serial, outcome->rows, &chains, chain, expected[chain])) {
            report_race(serial, mismatch, chain_length(&chains, chain), outcome->final[chain], expected[chain]);
            return true;
        }
        suspects++;
    }
    return suspects == 0;
}

/* An operation that found a value must have left what it leaves when it finds that value alone. */
void judge_history(const Serial *serial, const RaceOutcome *outcome, Mismatch *mismatch) {
    g_autofree wm_u64 *found = g_new0(wm_u64, outcome->operations->len);
    g_auto(Chains) chains = chains_of(serial, outcome, found), alone = chains_new();
    if (facts_may_fuse(serial->needs->facts))
        return;
    guint judged = 1;
    while (judged < outcome->chains && chain_start(&chains, judged + 1) <= MOST_HISTORY)
        judged++;
    for (guint i = 0; i < chain_start(&chains, judged); i++)
        chains_add(&alone, found[i], &g_array_index(chains.order, guint, i), 1);
    g_autofree wm_u64 *left = serial_run(serial, outcome->rows, &alone);
    g_autofree Step *steps = g_new(Step, alone.initial->len);
    for (guint i = 0; i < alone.initial->len; i++)
        steps[i] = (Step){found[i], left[i]};
    for (guint chain = 0; chain < judged && !serial->gpu->error; chain++)
        if (!history_is_serial(steps + chain_start(&chains, chain), chain_length(&chains, chain),
                               g_array_index(chains.initial, wm_u64, chain), outcome->final[chain]))
            report_words(mismatch, chain_length(&chains, chain), "old values that fit no serial order",
                         "ones that do");
}
