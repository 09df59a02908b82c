/* The record of an operation's STAGE_CHECKS: the compiled kernels that verify it. */
#pragma once

#include "kinds/operation/code.h"

typedef struct {
    StageRecord record;
    CheckedCode own, gpu_reference;
    GByteArray *literals; /* the vectors' rows, and some edge values */
} OperationChecks;

static inline const OperationChecks *checks_of(const CaseRecords *records) {
    return (const OperationChecks *)records->stage[STAGE_CHECKS];
}

OperationChecks *checks_new(const Case *c, guint edge_rows);

/* Queues the variant's own code, as checked_code_new does. */
StageRecord *checks_compile(OperationChecks *checks, const Services *services, const Case *c,
                            const char *header, const char *kernels, const char *probe);

/* For a case that was verified and not audited. */
MachineCode checks_machine_code(const CaseRecords *records);
