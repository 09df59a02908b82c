/* A benchmark's WM_ statements: the rules that say what each may be, and what they leave in the compiler's PTX.
 */
#pragma once

#include "base/base.h"
#include "warpmark/abi.h"

typedef enum { ABOUT_BENCHMARK, ABOUT_VARIANT, ABOUT_PARAM } StatementTopic;

typedef struct {
    const char *name; /* the macro's */
    StatementTopic topic;
    bool repeats;       /* otherwise it may stand only once for its owner */
    bool has_signature; /* it names a function */
    double most;        /* if not 0, it has a number that is above 0 and at most this, */
    bool whole;         /* and has no fraction */
} StatementRule;

typedef struct {
    const char *name, *owner, *text, *file; /* the owner is a variant or a parameter, or "" */
    guint line;
    bool holds; /* its condition */
    double number;
    WmSignature signature; /* zero unless it names a function */
    WmInteger integer;     /* a parameter's value in this compile */
    GByteArray *bytes;     /* what the strings point into */
} Statement;

/* In the order of the source; none at all if any is damaged. */
GPtrArray *statements_parse(const char *ptx);

/* Whether it is of this rule, its condition holds, and it has this owner unless that is NULL. */
bool statement_is(const Statement *statement, const StatementRule *rule, const char *owner);

/* Puts the statement's file and line before the error. Always false. */
bool statement_blame(const Statement *statement, GError **error);

/* Reports bad input at its file and line. Always false. */
bool statement_fail(const Statement *statement, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Holds the statement to its rule, and against those before it in `all`. */
bool statement_check(const Statement *statement, const StatementRule *rule, const GPtrArray *all,
                     GError **error);
