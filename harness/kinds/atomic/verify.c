#include "kinds/atomic/verify.h"

#include <math.h>

StageRecord *atomic_build_checks(const Services *services, const Case *c) {
    g_autoptr(GString) kernels = g_string_new(NULL);
    g_string_printf(kernels, KERNEL WM_CHECK_KERNEL "(WmCheckArgs wm_args) { wm::check_cells<WmVariant, %s>(wm_args); }\n", truth(contention_of(c).shared));
    append_contend(kernels, c, WM_RECORD_KERNEL, (AtomicLoop){.result_used = true, .roomy = true}, WM_MEMORY_COPIES, true);
    append_contend(kernels, c, WM_CONTEND_KERNEL, (AtomicLoop){.roomy = true}, WM_MEMORY_COPIES, false);
    return checks_compile(checks_new(c, 0), services, c, ATOMIC_HEADER, kernels);
}

static bool can_judge(const Case *c) { return needs_of(c)->max_addresses == G_MAXUINT; }

static Job *check_job(const Services *services, const CaseRecords *records, const CaseRecords *first, bool sampled) {
    Job *job = job_new(&ATOMIC_CHECK_JOB);
    AtomicCheckJob *own = PAYLOAD(AtomicCheckJob, job);
    const AtomicNeeds *needs = needs_of(records->c);
    check_job_fill(job, &own->check, services, records, first);
    own->contention = contention_of(records->c);
    /* Without contention each block has a table, with an address for each of its threads. */
    own->alone_too = needs->max_addresses >= WM_BLOCK && !needs->collects && !sampled;
    own->first_returns_old = first && operation_of(first->c)->own.returns_old;
    return job;
}

static char *finding(const CaseRecords *records, const CaseRecords *first) {
    const CheckReport *report = report_of(records);
    return report->mismatch.found ? mismatch_text(&report->mismatch, first ? first->c->variant->label : NULL) : NULL;
}

bool atomic_verify(const Services *services, const CaseGroup *group, GError **error) {
    return operation_verify(&(VerifySteps){true, NULL, can_judge, check_job, finding}, services, group, error);
}

void atomic_record_verdict(Result *result, const CaseRecords *records) {
    const AtomicReport *report = report_of(records);
    if (!report)
        return;
    record_verdict(result, records);
    result->verification.contended_operations = report->contended ? (double)report->contended : NAN;
}
