/* Reads back the constants that warpmark.cuh's statements leave in PTX. */
#pragma once

#include "base/base.h"
#include "warpmark/abi.h"

typedef struct {
    const char *key, *owner, *text, *file; /* the owner is a variant or a parameter, or "" */
    double number;
    guint line;
    WmSignature signature; /* zero unless the note is about a function */
    GByteArray *bytes;     /* what the strings point into */
} Note;

/* In the order of the source. */
GPtrArray *notes_parse(const char *ptx);

/* Whether it has this key, its condition holds, and it has this owner unless that is NULL. */
bool note_is(const Note *note, const char *key, const char *owner);

/* Puts the note's file and line before the error. Always false. */
bool note_blame(const Note *note, GError **error);
