#include "kinds/atomic/verify.h"

#include "kinds/atomic/feed_abi.h"

#include <math.h>

/* They serve the timed loops, and are compiled here so that no launch parameter compiles them again. */
#define FEED_KERNELS                                                                                           \
    KERNEL WM_DRAW_KERNEL "(WmDrawArgs wm_args) { wm::draw<WmVariant>(wm_args); }\n" KERNEL WM_RESET_KERNEL    \
                          "(WmResetArgs wm_args) { wm::reset<WmVariant>(wm_args); }\n" KERNEL WM_HOLD_KERNEL   \
                          "(wm_u64 wm_cycles) { wm::hold(wm_cycles); }\n"

StageRecord *atomic_build_checks(const Services *services, const Case *c) {
    const char *shared = truth(contention_of(c).shared);
    g_autofree char *kernels = g_strdup_printf(
                        KERNEL "__launch_bounds__(WM_BLOCK) " WM_CHECK_KERNEL
                               "(WmSerialArgs wm_args) { wm::serial<WmVariant, %s>(wm_args); }\n" KERNEL
                               "__launch_bounds__(WM_BLOCK) " WM_RACE_KERNEL
                               "(WmRaceArgs wm_args) { wm::race<WmVariant, %s>(wm_args); }\n" FEED_KERNELS,
                        shared, shared),
                    *probe = g_strdup_printf("wm::probe<WmVariant, %s>", shared);
    return checks_compile(checks_new(c, 0), services, c, "kinds/atomic/check.cuh", kernels, probe);
}

SerialNeeds serial_needs(const Case *c, const CheckedCode *code) {
    return (SerialNeeds){*needs_of(c), code_facts(code), contention_of(c).shared};
}

static Job *check_job(const Pairing *pairing) {
    Job *job = job_new(&ATOMIC_CHECK_JOB);
    AtomicCheckJob *own = PAYLOAD(AtomicCheckJob, job);
    check_job_fill(job, &own->check, pairing);
    own->contention = contention_of(pairing->records->c);
    own->needs = serial_needs(pairing->records->c, &pairing->own);
    if (pairing->rival_case)
        own->rivals_needs = serial_needs(pairing->rival_case->c, &pairing->rival);
    own->in_full = !pairing->sampled;
    return job;
}

static char *finding(const CaseRecords *records) {
    g_autofree char *text = verdict_finding(records);
    bool may_want_one_address = text && contention_of(records->c).spread.addresses == 1 &&
                                needs_of(records->c)->max_addresses == G_MAXUINT &&
                                code_facts(&checks_of(records)->own).collective;
    return may_want_one_address
               ? g_strdup_printf("%s; if it serves one address only, say so with WM_MAX_ADDRESSES(%s, 1)", text,
                                 records->c->variant->symbol)
               : g_steal_pointer(&text);
}

bool atomic_verify(const Services *services, const CaseGroup *group, GError **error) {
    return operation_verify(&(VerifySteps){.launch_matters = true, .job = check_job, .finding = finding},
                            services, group, error);
}

void atomic_record_verdict(Result *result, const CaseRecords *records) {
    const AtomicReport *report = (const AtomicReport *)report_of(records);
    if (!report)
        return;
    record_verdict(result, records);
    result->verification.contended_operations = report->contended ? (double)report->contended : NAN;
}
