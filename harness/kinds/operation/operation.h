/* What pure functions and memory operations have in common: operands with domains, and results that can be held
 * against a reference. This folder is no kind itself. */
#pragma once

#include "kinds/kind.h"
#include "values/domain.h"

extern const StatementRule OPERANDS_RULE, DOMAIN_RULE, TIMED_DOMAIN_RULE, EXACT_ON_RULE, TOLERANCE_RULE,
    WITHIN_RULE, VECTOR_RULE, OWN_VECTOR_RULE, REFERENCE_RULE, OWN_REFERENCE_RULE, CONSTRAIN_RULE,
    OPS_PER_CALL_RULE, DOCUMENTED_RATE_RULE, PEAK_RULE;

/* For a kind's table of statements. */
#define OPERATION_RULES                                                                                        \
    &OPERANDS_RULE, &DOMAIN_RULE, &TIMED_DOMAIN_RULE, &EXACT_ON_RULE, &TOLERANCE_RULE, &WITHIN_RULE,           \
        &VECTOR_RULE, &OWN_VECTOR_RULE, &REFERENCE_RULE, &OWN_REFERENCE_RULE, &CONSTRAIN_RULE,                 \
        &OPS_PER_CALL_RULE, &DOCUMENTED_RATE_RULE, &PEAK_RULE

/* A plain record, which crosses to the GPU worker as it is. */
typedef struct {
    Signature signature; /* as the benchmark states it */
    WmSignature own;     /* the variant's own, between any untimed steps */
    Domain domain, timed_domain;
    WmTolerance tolerance;
    guint fixed;            /* a bit for each operand that a timed loop leaves alone */
    guint timed_by_default; /* and for each float that was given no range to be timed on */
    guint ops_per_call;
    bool prepared, constrained;
} Operation;

typedef struct {
    Variant variant;
    Operation operation;
    bool own_reference;         /* it computes something other than the rest do */
    bool narrower;              /* it is exact on part of the domain only */
    bool error_is_measured;     /* its results are an approximation's, and no rival's */
    const char *tolerance_text; /* or NULL */
    GByteArray *vector_rows, *vector_results;
} OperationVariant;

static inline const OperationVariant *operation_variant(const Case *c) {
    return (const OperationVariant *)c->variant;
}
static inline const Operation *operation_of(const Case *c) { return &operation_variant(c)->operation; }

/* The kind has filled in the types of both signatures. `names` serve where there is no WM_OPERANDS. */
bool operation_describe(OperationVariant *variant, const char *names, Benchmark *benchmark,
                        const Overrides *overrides, GError **error);
void operation_clear(OperationVariant *variant);

/* Reads operands such as "1, {2, 0.5}" into a row of zeros. */
bool operation_read_row(const char *text, const WmSignature *types, guint8 *row, GError **error);

/* Every job about an operation begins with this. */
typedef struct {
    Operation operation;
    guint32 seed;
    WmParams params;
    char reference_library[4096], reference_function[128];
    Module checks; /* the kernels that verify it */
} OperationJob;

/* `own` lies in the job's payload. `checks` may be NULL. */
void operation_job_fill(Job *job, OperationJob *own, const Services *services, const Case *c,
                        const Binary *checks);
