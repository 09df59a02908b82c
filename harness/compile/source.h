/* A benchmark's text, read once, with the headers that it reaches. */
#pragma once

#include "base/base.h"

typedef struct {
    char *name;   /* the benchmark's, such as carry/add128 */
    char *path;   /* as the user typed it, for the compiler's messages */
    char *folder; /* absolute */
    char *text;
    bool in_catalog;
    GStrv expressions;     /* the variants' own text, if the source was made from expressions */
    GPtrArray *folders;    /* where its #include lines are looked up, in order */
    GPtrArray *headers;    /* every file that they can reach there */
    GPtrArray *identities; /* of each, when it was read */
    char *digest;          /* of the headers' text; NULL if an #include is computed, so that they are unknown */
    /* NVRTC rejects a header that begins with a byte-order mark, so it gets those from memory, without. */
    GStrv unmarked_names, unmarked_texts;
} Source;

/* `include_folders` may be NULL. */
Source *source_new(const char *name, const char *path, const char *text, char *const *include_folders);
Source *source_read(const char *name, const char *path, char *const *include_folders, GError **error);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

/* True if the digest is known and no header has changed since it was taken. */
bool source_is_current(const Source *source);

/* Text as the inside of a C string literal. */
char *source_quote(const char *text);
