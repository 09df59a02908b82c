/* In the main process: asks for a function's timings and counts, and records what they say. */
#include "kinds/operation/figures.h"
#include "kinds/function/abi.h"
#include "kinds/function/kernels.h"
#include "kinds/function/time.h"
#include "kinds/operation/checks.h"
#include "sass/rates.h"

#include <math.h>
#include <string.h>

typedef struct {
    StageRecord record;
    const Candidate *fastest, *longest_path; /* the second is NULL if there is no latency */
    Timing throughput, latency;
    const Candidate *doubtful[1 + WM_MAX_OPERANDS]; /* loops that may have been fused in a way of their own */
    guint doubts;
} FunctionTiming;

static const FunctionTiming *timing_of(const CaseRecords *records) {
    return (const FunctionTiming *)records->stage[STAGE_TIMING];
}

static void attach_loops(Job *job, LoopModule *modules, const Candidate *const *candidates, guint count) {
    for (guint i = 0; i < count; i++) {
        modules[i].loop = candidates[i]->loop;
        job_attach_module(job, &modules[i].module, candidates[i]->binary);
    }
}

static Job *loops_job(const JobType *type, const Services *services, const CaseRecords *records,
                      const Candidate *const *throughputs, guint count) {
    Job *job = job_new(type);
    FunctionTimingJob *own = PAYLOAD(FunctionTimingJob, job);
    const Operation *operation = operation_of(records->c);
    operation_job_fill(job, &own->base, services, records->c,
                       operation->prepared || operation->constrained ? checks_of(records)->own.kernels : NULL);
    attach_loops(job, own->throughput, throughputs, own->throughputs = count);
    return job;
}

Job *function_timing_job(const Services *services, const CaseRecords *records) {
    const FunctionAudit *audit = function_audit(records);
    Job *job = loops_job(&FUNCTION_TIMING_JOB, services, records, audit->throughput, audit->throughputs);
    FunctionTimingJob *own = PAYLOAD(FunctionTimingJob, job);
    attach_loops(job, own->latency, audit->latency, own->latencies = audit->latencies);
    own->quick = services->settings->quick;
    /* A variant that is known to be wrong may be so in a different way in each kernel. */
    own->check_loops = !records->c->variant->known_wrong;
    job->has_sequel = own->may_fuse = facts_may_fuse(code_facts(&checks_of(records)->own));
    return job;
}

/* Of two paths that take the same time, the loop with less of its own in it gives the exact figure. */
static bool is_longer(const FunctionAudit *audit, const FunctionTiming *so_far, const Candidate *path,
                      const Timing *timing) {
    double ratio = cycles_per_call(timing) / cycles_per_call(&so_far->latency);
    if (fabs(ratio - 1) > 0.005)
        return ratio > 1;
    return candidate_cost(audit, path).overhead < candidate_cost(audit, so_far->longest_path).overhead;
}

StageRecord *function_read_timing(const CaseRecords *records, GBytes *answer, double *clock_hz) {
    const FunctionAudit *audit = function_audit(records);
    const FunctionTimings *timings = g_bytes_get_data(answer, NULL);
    FunctionTiming timing = {.fastest = audit->throughput[timings->fastest], .throughput = timings->throughput};
    for (guint i = 0; i < audit->latencies; i++)
        if (!timing.longest_path || is_longer(audit, &timing, audit->latency[i], &timings->latency[i])) {
            timing.latency = timings->latency[i];
            timing.longest_path = audit->latency[i];
        }
    for (guint i = 0; i < audit->latencies; i++)
        if (timings->doubtful_latency[i])
            timing.doubtful[timing.doubts++] = audit->latency[i];
    if (timings->doubtful_throughput[timings->fastest])
        timing.doubtful[timing.doubts++] = timing.fastest;
    *clock_hz = timing.throughput.card_clock_hz;
    return g_memdup2(&timing, sizeof timing);
}

/* With contraction off, a right loop has no choice but to arrive where the function does. */
bool function_confirm_timing(const Services *services, CaseRecords *records, GError **error) {
    const FunctionTiming *timing = timing_of(records);
    Candidate unfused[G_N_ELEMENTS(timing->doubtful)];
    const Candidate *loops[G_N_ELEMENTS(unfused)];
    if (!timing->doubts)
        return true;
    g_autoptr(Compiler) compiler = compiler_new(services->pool);
    for (guint i = 0; i < timing->doubts; i++) {
        unfused[i] =
            (Candidate){timing->doubtful[i]->loop,
                        .binary = compile_unfused_loop(compiler, records->c, &timing->doubtful[i]->loop)};
        loops[i] = &unfused[i];
    }
    if (!compiler_finish(compiler, error))
        return false;
    g_autoptr(Job) job = loops_job(&FUNCTION_LOOP_CHECK_JOB, services, records, loops, timing->doubts);
    g_bytes_unref(case_call(services, records, job, NULL, error));
    return !*error;
}

Job *function_counting_job(const Services *services, const CaseRecords *records, LaunchPair *launches) {
    *launches = timing_of(records)->throughput.launches;
    return loops_job(&FUNCTION_LOOP_JOB, services, records, &timing_of(records)->fastest, 1);
}

static ThroughputLoop throughput_loop(const CaseRecords *records, const GArray *counts) {
    const FunctionAudit *audit = function_audit(records);
    const FunctionTiming *timing = timing_of(records);
    const Candidate *chosen = timing ? timing->fastest : audit->throughput[0];
    return (ThroughputLoop){&audit->base,
                            chosen->binary,
                            &chosen->loop.size,
                            loop_form_name(chosen->loop.form),
                            audit->base.audited ? candidate_cost(audit, chosen) : (LoopCost){NAN, NAN},
                            timing ? &timing->throughput : NULL,
                            counts};
}

char *function_judge_counts(const CaseRecords *records, const GArray *counts, Conclusion *conclusion) {
    ThroughputLoop loop = throughput_loop(records, counts);
    throughput_judge_counts(&loop, conclusion);
    /* Without SASS the size of the code is all there is to go by, and that is good to a few instructions. */
    double executed = throughput_executed(&loop),
           in_code = loop.audit->audited
                         ? loop.audited_cost.own + loop.audited_cost.overhead
                         : candidate_sized_cost(function_audit(records), timing_of(records)->fastest);
    bool differ = loop.audit->audited ? throughput_counts_disagree(&loop)
                                      : !isnan(in_code) && !(fabs(executed / in_code - 1) <= 0.1);
    return differ && !build_is_debug(records->c->benchmark->build)
               ? g_strdup_printf("%.4g instructions a call of %s, whose code holds %.4g", executed,
                                 records->c->variant->label, in_code)
               : NULL;
}

/* A figure is only a bound if the logic and control that the loop adds come to over 1% of the operation, or if
 * with the moves that the compiler added they come to over 10%. */
static bool is_burdened(double added, LoopCost cost) {
    return added > 0.01 * cost.own || !(cost.overhead <= 0.1 * cost.own);
}

static void record_longest_path(Result *result, const FunctionAudit *audit, const FunctionTiming *timing) {
    const Loop *loop = &timing->longest_path->loop;
    LoopCost cost =
        audit->base.audited ? candidate_cost(audit, timing->longest_path) : (LoopCost){0, loop->size.added};
    record_latency(result, &LATENCY, loop_form_name(loop->form), &loop->size, &timing->latency, 0);
    if (loop->form == FORM_FEEDBACK)
        text_set(&result->latency.through, operation_of(audit->base.c)->signature.name[loop->lead]);
    result->latency.overhead_instructions = cost.overhead;
    result->latency_is_upper_bound = is_burdened(loop->size.added, cost);
}

/* A card keeps the fastest of the candidate loops, so the bound is the highest of theirs. */
static void record_estimate(Result *result, const FunctionAudit *audit) {
    const Build *build = audit->base.c->benchmark->build;
    EstimateRecord *estimate = &result->estimate;
    for (guint i = 0; i < audit->throughputs; i++) {
        const Candidate *candidate = audit->throughput[i];
        Ceiling ceiling = rates_ceiling(&candidate_kernel(candidate)->listing->loop, build->arch);
        double rate =
            ceiling.trips_per_clock * unroll_copies(loop_timed(&candidate->loop.size)) * result->ops_per_call;
        if (rate <= fmax(estimate->max_ops_per_clock_per_sm, 0))
            continue;
        estimate->present = true;
        estimate->max_ops_per_clock_per_sm = rate;
        text_set(&estimate->unit, ceiling.unit);
        text_set(&estimate->citation, rates_citation(build->arch));
        text_set(&estimate->code_arch, build->stand_in ? STAND_IN_NAME : NULL);
    }
}

void function_record_figures(Result *result, const CaseRecords *records) {
    const FunctionAudit *audit = function_audit(records);
    const FunctionTiming *timing = timing_of(records);
    record_documented(result, records->c->benchmark);
    if (!case_is_live(records) || !audit || !audit->throughputs)
        return;
    ThroughputLoop loop = throughput_loop(records, case_counts(records));
    record_throughput(result, &loop);
    if (timing && timing->longest_path)
        record_longest_path(result, audit, timing);
    /* The loop's own instructions are logic and moves, which cost nothing while a slow pipe is full. */
    bool hidden = g_strv_contains((const char *[]){"xu", "fp64", "lsu", NULL}, result->limiting_unit);
    result->throughput_is_lower_bound =
        timing && !hidden && is_burdened(loop.size->added + loop_control(loop.size), throughput_cost(&loop));
    if (audit->base.audited && !audit->base.value_dependent)
        record_estimate(result, audit);
}

/* Leaves out the harness's own loads and stores. Before the first load there can be only the slot's address,
 * and constants. Addresses matter only to branches. */
static char *operation_text(const Listing *single) {
    GString *text = g_string_new(NULL);
    bool loaded = false;
    EACH_IN (const Instruction, at, single->code) {
        bool slot = instruction_is(at, OP_SHARED) && instruction_is(at, OP_LOAD | OP_STORE),
             is_constant = at->is_move && !strstr(at->operands, "c[0x0]") && *at->mnemonic != 'U';
        loaded |= slot;
        if (!slot && (loaded || is_constant) &&
            (single->value_dependent || !instruction_is(at, OP_EXIT | OP_PADDING)))
            g_string_append_printf(text, "%s\n", single->value_dependent ? at->line : at->words);
    }
    return g_string_free(text, FALSE);
}

MachineCode function_machine_code(const CaseRecords *records) {
    const FunctionAudit *audit = function_audit(records);
    if (!audit)
        return checks_machine_code(records);
    const Candidate *first = audit->throughputs ? audit->throughput[0] : NULL;
    return (MachineCode){single_sass(&audit->base, operation_text), first ? first->binary : NULL,
                         first ? candidate_kernel(first) : NULL};
}
