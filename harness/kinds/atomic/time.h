/* Times and counts a memory operation. */
#pragma once

#include "kinds/atomic/audit.h"
#include "kinds/atomic/forms.h"

extern const JobType ATOMIC_TIMING_JOB, ATOMIC_LOOP_JOB;

typedef struct {
    AtomicLoop loop;
    Module module;
} AtomicLoopModule;

/* Of ATOMIC_TIMING_JOB, which gives AtomicTimings, and of ATOMIC_LOOP_JOB. */
typedef struct {
    OperationJob base;
    SerialNeeds needs;
    Contention contention;
    AtomicLoopModule throughput, latency; /* the second may have no module */
    bool fixed_work, has_tables;          /* as the audit has them */
    bool check_loops, quick;
    /* What was timed, for a loop that is counted. */
    CellFeed feed;
    guint threads;
    AtomicForm form;
} AtomicTimingJob;

typedef struct {
    CellFeed feed;
    Workload workload;
    FormTiming throughput, latency;
    guint card_sms;
    double load_cycles; /* the latency of the load alone, for a loop that waits for one */
} AtomicTimings;

/* The kind's stages. */
Job *atomic_timing_job(const Services *services, const CaseRecords *records);
StageRecord *atomic_read_timing(const CaseRecords *records, GBytes *answer, double *clock_hz);
Job *atomic_counting_job(const Services *services, const CaseRecords *records, LaunchPair *launches);
char *atomic_judge_counts(const CaseRecords *records, const GArray *counts, Conclusion *conclusion);
void atomic_record_figures(Result *result, const CaseRecords *records);
MachineCode atomic_machine_code(const CaseRecords *records);
