/* What warpmark's results say of one variant of the manifest. */
#pragma once

#include "json.h"

typedef enum {
    VERDICT_CAUGHT,
    VERDICT_MISSED,
    VERDICT_SAME_CODE,    /* it survived, with its original's machine code */
    VERDICT_WHOLE_DOMAIN, /* it survived every input */
    VERDICT_LISTED,       /* it survived, and is in equivalent.txt */
    VERDICT_DISPUTED,     /* it was caught, though it is listed there or has its original's code */
    VERDICT_FAILED,
    VERDICT_OK, /* this and the next are for originals and rewrites */
    VERDICT_BLAMED,
    VERDICT_SKIPPED, /* as its original is, at this point of the catalog's parameters */
    VERDICT_NOT_RUN,
    VERDICT_COUNT
} Verdict;

typedef struct {
    GPtrArray *files;
    GHashTable *cases; /* the results for each benchmark and variant */
} Findings;

/* Reads the result files whose names begin with `prefix`. A variant's results are those of the last that has
 * any. */
Findings *findings_read(const char *folder, const char *prefix, GError **error);
void findings_free(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

/* `telling` gets the result that decided it, or NULL if it was not run. */
Verdict verdict_of(const Findings *findings, const cJSON *file, const cJSON *variant, bool listed,
                   const cJSON **telling);
