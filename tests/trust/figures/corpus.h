/* The subjects, as read from the files of subjects/. */
#pragma once

#include "base/base.h"

typedef struct {
    char *operand, *low, *high; /* as written */
} Range;

typedef struct {
    char *name, *value;
} Setting;

/* One benchmark: from its WM_BENCHMARK to the next. */
typedef struct {
    char *family;   /* its file's name, such as loops */
    char *name;     /* such as loops/gcd */
    char *stem;     /* such as loops-gcd, which is what both programs call it */
    char *preamble; /* what its file has before the first section */
    char *text, *domain;
    GPtrArray *ranges;   /* of Range, in the order of the operands */
    GPtrArray *settings; /* of Setting; only an atomic has any */
    GPtrArray *variants; /* of names */
    bool is_atomic, may_reuse;
} Section;

/* Of Section: those in the folder's files that match the patterns. */
GPtrArray *sections_read(const char *folder, char *const *patterns, GError **error);

/* A pattern is like loops, loops/gcd or '*gcd'. No pattern at all matches everything. */
bool is_selected(const char *name, char *const *patterns);
