/* What became of a case, and where its figures come from. */
#pragma once

#include "base/base.h"

/* From the mildest to the gravest. A wrong answer stays in sight, whatever else befalls the case. */
typedef enum {
    STATUS_OK,
    STATUS_DIFFERS,
    STATUS_KNOWN_WRONG,
    STATUS_FOLDED,
    STATUS_SKIPPED,
    STATUS_FAILED,
    STATUS_WRONG
} Status;

typedef enum { ORIGIN_MEASURED, ORIGIN_COMPILED, ORIGIN_PUBLISHED } Origin;

/* Each is indexed by its enum, and ends in NULL. */
extern const char *const STATUS_NAMES[], *const ORIGIN_NAMES[];

/* A case with this status still gets figures. */
static inline bool status_is_timed(Status status) { return status <= STATUS_KNOWN_WRONG; }

/* It makes the run exit with 1. */
static inline bool status_is_fault(Status status) { return status >= STATUS_FAILED; }

/* What one stage concluded. Zero is `ok`. */
typedef struct {
    Status status;
    char *reason; /* NULL while it is ok */
} Conclusion;

/* Keeps the graver of the old status and the new one. */
void conclude(Conclusion *conclusion, Status status, const char *format, ...) G_GNUC_PRINTF(3, 4);
void conclusion_clear(Conclusion *conclusion);
