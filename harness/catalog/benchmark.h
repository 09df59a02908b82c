/* A benchmark as one build, with one choice of its compile-time parameters, describes itself. */
#pragma once

#include "catalog/notes.h"
#include "catalog/subject.h"
#include "compile/build.h"

typedef struct {
    const char *symbol, *label;     /* an expression's label is its own text */
    const char *skip, *known_wrong; /* reasons, or NULL */
    const char *reference;          /* a function's name, then any compiler flags; or NULL */
    bool own_reference;             /* it computes something other than the rest do */
    bool narrower;                  /* it is exact on part of the domain only */
    char *excerpt;                  /* its lines of the source */
    const char *bound;              /* on its error, in words */
    Build build;                    /* the benchmark's, with its own flags */
    Subject subject;
    GByteArray *vector_rows, *vector_results, *out_of_range;
} Variant;

typedef struct {
    const Source *source;
    const Build *build;
    WmParams params;
    char *settings; /* the lines that select those parameters, for the top of each compile */
    const char *title, *documented_row, *compiler_version;
    GPtrArray *notes, *variants;
} Benchmark;

/* What the command line says over a benchmark's own statements. Each may be NULL. */
typedef struct {
    char *const *domains;
    const char *tolerance;
} Overrides;

Benchmark *benchmark_new(const Source *source, const Build *build);
bool benchmark_describe(Benchmark *benchmark, const char *ptx, const Overrides *overrides, GError **error);
void benchmark_free(Benchmark *benchmark);

/* The last note with this key and owner whose condition holds, or NULL. */
const Note *benchmark_note(const Benchmark *benchmark, const char *key, const char *owner);
const char *benchmark_text(const Benchmark *benchmark, const char *key, const char *owner); /* that note's */
bool benchmark_is_memory(const Benchmark *benchmark);
