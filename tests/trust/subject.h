/* A variant with all the code that is its own. */
#pragma once

#include "sources.h"

typedef struct {
    const Origin *origin;
    const char *variant;
    GPtrArray *statements; /* those about it */
    GPtrArray *parts;      /* the functions and constants that it and its steps reach, as the file has them */
    GPtrArray *called;     /* those of the parts that the variant itself reaches */
} Subject;

/* Of Subject: every variant that is not left out. */
GPtrArray *subjects_of(const Origin *origin);

/* Whether a root is a statement about the variant of that name. */
bool is_about(const Node *root, const char *variant);

/* Whether a token is a use of a name, and not a member or a part of a qualified name. */
bool is_free_name(const Token *token);

/* Whether the variant's `sass_digest` must show a change to this part, if it has any effect. It leaves out the
 * steps, the constant bank where tables and doubles lie, and the work of returning an atomic's old value. */
bool subject_shows_in_code(const Subject *subject, const Node *part);
