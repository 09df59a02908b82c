/* A kind of benchmark: what it accepts, and a function for each stage. Nothing outside a kind's own folder asks
 * which kind a case is. docs/architecture.md says how to add one. */
#pragma once

#include "compile/compiler.h"
#include "compile/disassemble.h"
#include "device/client.h"
#include "kinds/case.h"

typedef struct {
    guint32 seed;
    double timeout_seconds;
    double budget_seconds; /* for the search of one variant's inputs; 0 where the user named none */
    bool verify_only;      /* nothing will be timed, so the checks may take longer */
    bool exhaustive, quick;
    Overrides overrides;
} Settings;

/* What a run lends to its kinds. */
typedef struct {
    const Settings *settings;
    Compiler *compiler;
    Pool *pool;     /* for a compiler of a stage's own: the audit uses the run's while cases are verified */
    Client *client; /* NULL without a GPU */
    GHashTable *references; /* the shared object of each Variant that has a CPU reference */
} Services;

/* The job's answer. Without one, either the case has failed, or `error` is set. `next` is as for client_call.
 */
GBytes *case_call(const Services *services, CaseRecords *records, const Job *job, const Job *next,
                  GError **error);

/* Compiles the case's variant, as the type WmVariant, with the kind's header before it and `kernels` after. */
Binary *case_compile(Compiler *compiler, const Case *c, const char *header, const char *kernels);
Binary *case_compile_as(Compiler *compiler, const Case *c, Build build, const char *header,
                        const char *kernels);

/* The cases of one source, in the order of the results. They are verified together, since each is the others'
 * witness. */
typedef struct CaseGroup {
    GPtrArray *cases; /* of CaseRecords; those that are not skipped */
    void (*done)(const struct CaseGroup *group, CaseRecords *records); /* is told of each as it is verified */
} CaseGroup;

/* Finding timed loops takes rounds of compiling and disassembling, which all the cases of a run go through
 * together. The record is the audit's own until `review` has settled it. */
typedef struct {
    StageRecord *(*begin)(Compiler *compiler, const Case *c);
    /* Called until it queues no compile, and before any SASS is read. Returns whether it queued one. */
    bool (*plan)(Compiler *compiler, StageRecord *audit, bool cores_to_spare);
    void (*want_sass)(StageRecord *audit, Disassembly *disassembly);
    /* True once it is settled. Otherwise it has queued what it needs. */
    bool (*review)(Compiler *compiler, StageRecord *audit, bool have_sass, bool cores_to_spare);
} AuditSteps;

/* What a result shows of a case's machine code. */
typedef struct {
    char *sass;           /* of the operation alone; may be NULL */
    const Binary *binary; /* holds `kernel` */
    const Kernel *kernel; /* the one that identifies the code; may be NULL */
} MachineCode;

/* A stage that a kind does not have is NULL. */
struct Kind {
    const char *description; /* for messages, as "a pure function" */
    const ResultKind *results;
    const StatementRule *const *statements; /* beside those that every kind takes; ends in NULL */
    const JobType *const *jobs;             /* ends in NULL */

    bool (*claims)(const Benchmark *benchmark, const Statement *variant);
    gsize variant_size;
    bool (*describe)(Variant *variant, Benchmark *benchmark, const Overrides *overrides, GError **error);
    void (*clear_variant)(Variant *variant);
    /* Fails on launch parameters that contradict each other, and says why a variant cannot take sound ones. */
    bool (*check_launch)(const Case *c, char **objection, GError **error);

    /* Queues the compile of each kernel that no audit makes, for STAGE_CHECKS. Only a run on a GPU calls it. */
    StageRecord *(*build_checks)(const Services *services, const Case *c);
    /* Gives each case its STAGE_VERDICT. It fails only on an error that no single case explains. */
    bool (*verify)(const Services *services, const CaseGroup *group, GError **error);
    const AuditSteps *audit;

    Job *(*timing_job)(const Services *services, const CaseRecords *records);
    /* Also gives the card's clock, or 0. */
    StageRecord *(*read_timing)(const CaseRecords *records, GBytes *answer, double *clock_hz);
    /* Follows it where the job said `has_sequel`, while no other job is under way. */
    bool (*confirm_timing)(const Services *services, CaseRecords *records, GError **error);

    /* A part of a COUNT_JOB, which repeats the launches that were timed. */
    Job *(*counting_job)(const Services *services, const CaseRecords *records, LaunchPair *launches);
    /* Concludes from the counts what they say of the audit. Returns how they differ from the code, or NULL. */
    char *(*judge_counts)(const CaseRecords *records, const GArray *counts, Conclusion *conclusion);

    void (*record)(Result *result, const CaseRecords *records);
    MachineCode (*machine_code)(const CaseRecords *records);
    /* A .cu file that needs only nvcc, and exits with 1 while the case is wrong; or NULL. `right_in` names the
     * builds that get it right. */
    char *(*reproducer)(const CaseRecords *records, const char *right_in);
};

/* How every generated kernel's definition begins. */
#define KERNEL "extern \"C\" __global__ void "
static inline const char *truth(bool value) { return value ? "true" : "false"; }
