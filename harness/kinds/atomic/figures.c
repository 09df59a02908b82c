/* In the main process: asks for a memory operation's timings and counts, and records what they say. */
#include "kinds/operation/figures.h"
#include "kinds/atomic/time.h"

#include <math.h>
#include <string.h>

static const char *const FORM_NAMES[] = {[FORM_REPEATED] = "memory", [FORM_FRESH] = "fresh"};

/* An overhead within this share of a figure needs no word. */
static const double NEGLIGIBLE = 0.1;

typedef struct {
    StageRecord record;
    AtomicTimings timings;
} AtomicTiming;

static const AtomicTimings *timings_of(const CaseRecords *records) {
    const AtomicTiming *timing = (const AtomicTiming *)records->stage[STAGE_TIMING];
    return timing ? &timing->timings : NULL;
}

static void attach_loop(Job *job, AtomicLoopModule *module, const AuditedLoop *loop) {
    module->loop = loop->loop;
    job_attach_module(job, &module->module, loop->holds ? loop->binary : NULL);
}

static Job *loop_job(const JobType *type, const Services *services, const CaseRecords *records) {
    Job *job = job_new(type);
    AtomicTimingJob *own = PAYLOAD(AtomicTimingJob, job);
    operation_job_fill(job, &own->base, services, records->c, checks_of(records)->own.kernels);
    own->contention = contention_of(records->c);
    own->fixed_work = atomic_audit(records)->fixed_work;
    own->has_tables = atomic_audit(records)->has_tables;
    attach_loop(job, &own->throughput, &atomic_audit(records)->throughput);
    return job;
}

Job *atomic_timing_job(const Services *services, const CaseRecords *records) {
    Job *job = loop_job(&ATOMIC_TIMING_JOB, services, records);
    AtomicTimingJob *own = PAYLOAD(AtomicTimingJob, job);
    attach_loop(job, &own->latency, &atomic_audit(records)->latency);
    own->quick = services->settings->quick;
    own->needs = serial_needs(records->c, &checks_of(records)->own);
    own->check_loops = !records->c->variant->known_wrong;
    return job;
}

StageRecord *atomic_read_timing(G_GNUC_UNUSED const CaseRecords *records, GBytes *answer, double *clock_hz) {
    AtomicTiming timing = {.timings = *(const AtomicTimings *)g_bytes_get_data(answer, NULL)};
    *clock_hz = timing.timings.throughput.placed.timing.card_clock_hz;
    return g_memdup2(&timing, sizeof timing);
}

/* One trip of the audited loop meets the cells and values that FORM_FRESH does, and can be held against its
 * SASS. Where a global cell settles, what runs depends on how soon the threads start, so it takes the very
 * kernel. */
static AtomicForm counted_form(const CaseRecords *records) {
    const AtomicTimings *timings = timings_of(records);
    const OperationAudit *audit = &atomic_audit(records)->base;
    return timings->workload.cells == CELLS_SETTLE && !contention_of(records->c).shared &&
                   (audit->value_dependent || !audit->audited)
               ? timings->throughput.form
               : FORM_REPEATED;
}

Job *atomic_counting_job(const Services *services, const CaseRecords *records, LaunchPair *launches) {
    Job *job = loop_job(&ATOMIC_LOOP_JOB, services, records);
    AtomicTimingJob *own = PAYLOAD(AtomicTimingJob, job);
    const AtomicTimings *timings = timings_of(records);
    *launches = timings->throughput.placed.timing.launches;
    own->feed = timings->feed;
    own->threads = timings->throughput.placed.timing.threads;
    own->form = counted_form(records);
    /* A second trip has none of the instructions that enter the loop, and fixed work is the same in it. */
    const guint before = own->fixed_work;
    if (timings->throughput.form == FORM_FRESH)
        *launches = (LaunchPair){before, before + 1, (double)own->threads * WM_MEMORY_COPIES};
    return job;
}

static ThroughputLoop throughput_loop(const CaseRecords *records, const GArray *counts) {
    const AtomicAudit *audit = atomic_audit(records);
    const Binary *binary = audit->throughput.binary;
    const FormTiming *timed = timings_of(records) ? &timings_of(records)->throughput : NULL;
    return (ThroughputLoop){&audit->base,
                            binary,
                            &ATOMIC_LOOP_SIZE,
                            FORM_NAMES[timed ? timed->form : FORM_REPEATED],
                            audit->base.audited
                                ? loop_cost(&audit->base, binary, &ATOMIC_LOOP_SIZE, false, INFINITY)
                                : (LoopCost){NAN, NAN},
                            timed ? &timed->placed.timing : NULL,
                            counts};
}

/* A system-wide fence runs more instructions than the cubin shows. Fewer would be lost work. */
char *atomic_judge_counts(const CaseRecords *records, const GArray *counts, Conclusion *conclusion) {
    ThroughputLoop loop = throughput_loop(records, counts);
    if (throughput_counts_disagree(&loop) && !(throughput_executed(&loop) > loop.audited_cost.own))
        throughput_judge_counts(&loop, conclusion);
    else if (throughput_cost(&loop).own <= 0)
        conclude(conclusion, STATUS_FAILED, "the counters saw no instructions beside the loop's own");
    return NULL;
}

/* From the timed loop, which the rest of its kernel can change. */
static void record_instructions(Result *result, const AtomicAudit *audit) {
    g_autoptr(GList) mnemonics = mnemonics_in(&listing_of(audit->throughput.binary, WM_LONG_KERNEL)->loop);
    g_autoptr(GStrvBuilder) atomics = g_strv_builder_new();
    for (const GList *mnemonic = mnemonics; mnemonic; mnemonic = mnemonic->next)
        if (opcode_of(mnemonic->data)->traits & OP_ATOMIC)
            g_strv_builder_add(atomics, mnemonic->data);
    result->atomic_instructions = g_strv_builder_end(atomics);
    result->cas_loop = stated(listing_of(audit->base.single, WM_SINGLE_KERNEL)->retries_cas);
}

static double per_op(const Result *result, const GArray *counts, const char *key) {
    EACH_IN (const Count, count, counts)
        if (g_str_equal(count->key, key))
            return count->per_call < 0 ? NAN : count->per_call / result->ops_per_call;
    return NAN;
}

static void record_range(LoopRecord *record, const PlacedTiming *placed, double lowest, double highest) {
    if (!placed->placements)
        return;
    record->placements = placed->placements;
    record->lowest_share = lowest;
    record->highest_share = highest;
}

/* A latency is absent unless every sample is longer than the load that is deducted from it. */
static void record_waiting(Result *result, WmWait wait, const AtomicTimings *timings) {
    const PlacedTiming *placed = &timings->latency.placed;
    const Timing *timing = &placed->timing;
    for (guint i = 0; i < SAMPLES; i++)
        if (!(timing->cycles[i] * timing->threads / timing->launches.calls > timings->load_cycles))
            return;
    record_latency(result, wait == WM_THEN_LOAD ? &BEYOND_LOAD : &LATENCY, FORM_NAMES[timings->latency.form],
                   &ATOMIC_LOOP_SIZE, timing, timings->load_cycles);
    const double middle = stats_median(timing->seconds, SAMPLES);
    /* The load was timed apart, so no placement has a difference of its own. */
    if (wait != WM_THEN_LOAD)
        record_range(&result->latency, placed, placed->fastest_seconds / middle,
                     placed->slowest_seconds / middle);
    result->latency.load_cycles = wait == WM_THEN_LOAD ? timings->load_cycles : NAN;
    /* A round trip includes the arithmetic that makes the next address wait for it. */
    result->latency_is_upper_bound = wait == WM_ROUND_TRIP;
}

/* A rate for each SM is the whole GPU's over all its SMs, however many took part. */
static void spread_over_card(Result *result, guint card_sms) {
    const double share_that_ran = result->throughput.sms / card_sms;
    result->throughput.sms = card_sms;
    EACH_IN (Figure, figure, result->figures) {
        if (figure->metric != &PER_CLOCK)
            continue;
        figure->value *= share_that_ran;
        EACH_IN (double, sample, figure->samples)
            *sample *= share_that_ran;
    }
}

/* The control of WM_FRESH_KERNEL's loop runs in both counted launches, so the count never held it. */
static void restore_control(Result *result) {
    EACH_IN (Figure, figure, result->figures)
        if (figure->metric == &INSTRUCTIONS)
            figure->value += result->overhead_instructions_per_op;
    result->overhead_instructions_per_op = NAN;
}

static const char *remark_on(const CaseRecords *records) {
    const AtomicTimings *timings = timings_of(records);
    if (timings->workload.cells == CELLS_STALL && !atomic_audit(records)->fixed_work)
        return "its cells stop changing within one launch, so some of its operations meet a saturated cell";
    const Listing *single = listing_of(atomic_audit(records)->base.single, WM_SINGLE_KERNEL);
    if (timings->workload.cells == CELLS_SETTLE && isnan(timings->throughput.second_share) && single &&
        single->retries_cas && !contention_of(records->c).shared)
        return "its retries depend on how closely its threads start, so another kernel may differ by a factor of two or three";
    return timings->throughput.overruled ? "repeating the operations on the same cells changes their cost"
                                         : NULL;
}

static void record_workload(Result *result, const CaseRecords *records) {
    const AtomicTimings *timings = timings_of(records);
    const FormTiming *timed = &timings->throughput;
    const Signature *signature = &operation_of(records->c)->signature;
    const double middle = stats_median(timed->placed.timing.seconds, SAMPLES);
    LoopRecord *record = &result->throughput;
    text_take(&result->timed_domain, cell_feed_format(&timings->feed, signature));
    spread_over_card(result, timings->card_sms);
    if (counted_form(records) == FORM_FRESH)
        restore_control(result);
    record_range(record, &timed->placed, middle / timed->placed.slowest_seconds,
                 middle / timed->placed.fastest_seconds);
    result->throughput_is_lower_bound = timed->overhead_share > NEGLIGIBLE;
    record->second_share = timed->second_share;
    if (isfinite(timed->second_share))
        text_set(&record->second_loop, FORM_NAMES[timed->form == FORM_FRESH ? FORM_REPEATED : FORM_FRESH]);
    text_set(&record->second_remark, remark_on(records));
}

/* What ran, which is less than what was asked for if a launch would have been long, or the GPU is small. */
static void record_size(Result *result, const Case *c, const Timing *timing) {
    bool by_sms = c->launch[ATOMIC_SMS];
    const ParamSpec *spec = &ATOMIC_RESULTS.params[by_sms ? ATOMIC_SMS : ATOMIC_THREADS];
    const Param *asked = result_param(result, spec->name);
    if (asked)
        g_array_remove_index(result->params, (guint)(asked - (const Param *)result->params->data));
    result_add_param(result, spec, spec->name, NULL, by_sms ? timing->sms : timing->threads);
}

void atomic_record_figures(Result *result, const CaseRecords *records) {
    const AtomicAudit *audit = atomic_audit(records);
    const AtomicTimings *timings = timings_of(records);
    const GArray *counts = case_counts(records);
    record_documented(result, records->c->benchmark);
    if (timings)
        record_size(result, records->c, &timings->throughput.placed.timing);
    if (!case_is_live(records) || !audit || !audit->throughput.holds)
        return;
    ThroughputLoop loop = throughput_loop(records, counts);
    record_throughput(result, &loop);
    if (timings)
        record_workload(result, records);
    result->returns_old_value = stated(operation_of(records->c)->own.returns_old);
    if (audit->base.audited)
        record_instructions(result, audit);
    if (timings && audit->latency.holds)
        record_waiting(result, audit->latency.loop.wait, timings);
    if (!counts)
        return;
    result->counters.l2_reduction_sectors_per_op = per_op(result, counts, COUNT_L2_REDUCTIONS);
    result->counters.l2_atomic_sectors_per_op = per_op(result, counts, COUNT_L2_ATOMICS);
    result->counters.shared_wavefronts_per_op = per_op(result, counts, COUNT_SHARED_PASSES);
}

MachineCode atomic_machine_code(const CaseRecords *records) {
    const AtomicAudit *audit = atomic_audit(records);
    if (!audit)
        return checks_machine_code(records);
    const Binary *loop = audit->throughput.holds ? audit->throughput.binary : NULL;
    return (MachineCode){single_sass(&audit->base, listing_text), loop,
                         loop ? binary_kernel(loop, WM_LONG_KERNEL) : NULL};
}
