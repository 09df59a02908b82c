/* The two steps of `make trust-figures`, which docs/trust-figures.md describes. They meet in a folder:
 *
 *     benchmarks/STEM.cu                    what warpmark runs
 *     units/, plain                         the plain program's generated sources, and the program
 *     manifest.json                         the subjects
 *     plain.json, warpmark.json             each side's figures
 *     warpmark.txt, report.txt, table.txt   what warpmark printed, the verdict, and every subject's figures
 *
 * The manifest's `subjects` each have a `name`, a `benchmark` (the stem), a `variant`, `is_atomic`, and the
 * `params` that an atomic must be timed at. `whole` says that no pattern narrowed them.
 */
#pragma once

#include "../json.h"

#define BENCHMARKS "benchmarks"
#define MANIFEST "manifest.json"
#define PLAIN_PROGRAM "plain"
#define PLAIN_FIGURES "plain.json"
#define WARPMARK_FIGURES "warpmark.json"
#define WARPMARK_TABLES "warpmark.txt"
#define REPORT "report.txt"
#define TABLE "table.txt"

typedef struct {
    const char *warpmark, *nvcc, *arch, *tree, *folder;
    gboolean saved;
    char **patterns, **flags;
} Options;

/* Writes the folder and builds the plain program. Gives a summary. */
char *prepare(const Options *options, GError **error);

/* Gives the report, which it also saves. */
char *judge(const Options *options, bool *passed, GError **error);

/* A file of the folder. */
bool folder_save(const Options *options, const char *name, const char *text, GError **error);
cJSON *folder_read(const Options *options, const char *name, GError **error);

/* Removes what an earlier run left, so that it cannot stand in for what this one lacks. */
void folder_forget_figures(const Options *options);
