/* One change to the text of a subject, and how rules propose them. */
#pragma once

#include "subject.h"

typedef struct {
    const Subject *subject;
    const Node *part;
    const char *kind;
    guint start, end; /* the bytes that `text` replaces */
    char *text;
    bool is_mutation, alone;
} Edit;

/* Where a rule looks, and where its edits go. */
typedef struct {
    const Subject *subject;
    const Unit *unit;
    const Node *node;
    GPtrArray *edits;
    const char *kind;
    bool is_mutation;
} Site;

typedef struct {
    const char *kind;
    void (*apply)(const Site *site);
} Rule;

GPtrArray *edits_new(void);

/* Tries each rule, up to one without a kind, at each node of the subject. */
void edits_find(const Subject *subject, const Rule *rules, bool are_mutations, GPtrArray *edits);

/* Adds an edit that puts `pattern` for the span. In it, $0, $1 and so on stand for the text of each of `nodes`.
 */
Edit *site_replace(const Site *site, Span span, const char *pattern, const Node *const *nodes);
#define REPLACE(site, span, pattern, ...) site_replace(site, span, pattern, (const Node *[]){__VA_ARGS__})

/* Adds an edit that puts the formatted text for one token. */
Edit *site_respell(const Site *site, const Token *token, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The text between two offsets, with the edit made if it lies there. */
char *edit_applied(const Edit *edit, guint start, guint end);

/* The lines that the edit touches, as one line. Where the subject has that line more than once, the later ones
 * are numbered. */
char *edit_line_before(const Edit *edit);
char *edit_line_after(const Edit *edit);
