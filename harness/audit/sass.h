/* Reads nvdisasm's text, and counts what a kernel holds. */
#pragma once

#include "base/base.h"

typedef struct {
    int total;
    int work; /* all but register moves, constants and reconvergence marks, which loops add and drop */
    int loads;
    int writes;      /* stores and atomics */
    GHashTable *mix; /* interned opcode, modifiers included, to count */
} Tally;

typedef struct {
    Tally whole;
    Tally loaded;    /* from the first load on, which leaves out a lone operation's set-up */
    Tally loop;      /* the widest timed loop's body; empty if there is none */
    int called_work; /* the part of the work that lies in subroutines, which follow the kernel's own code */
    bool value_dependent; /* it branches, or may skip a slow instruction, or indexes a constant table */
    bool retries_cas;     /* a compare-and-swap lies in a loop */
    char *text;           /* an instruction a line, with its address from the start of the kernel */
} Listing;

/* Cuts the disassembly of kernels that lay end to end into one text for each: `sizes` are theirs, in bytes.
 * Every text is empty if the addresses do not ascend. */
GPtrArray *sass_split(const char *disassembly, const gsize *sizes, guint count);

/* Takes one of those texts, and keeps a copy only with `keep_text`. */
Listing *listing_parse(const char *text, bool keep_text);
void listing_free(Listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_free)

/* The text of a lone pure function without the harness's own loads, stores and set-up. */
char *listing_operation(const Listing *listing);

int tally_count(const Tally *tally, const char *opcode);

/* The opcodes of its atomics, sorted. */
GStrv tally_atomics(const Tally *tally);
