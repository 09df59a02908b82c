/* The two steps of `make trust`, which docs/trust.md describes. They meet in a folder:
 *
 *     FAMILY/NAME.cu, FAMILY/reference.c   the benchmarks
 *     manifest.json                        the seed, and what each variant of each file is
 *     verified/, report.txt                what the judge found
 *
 * The manifest's `files` each have a `name`, a `path`, the `benchmark` that warpmark calls it, and `variants`.
 * Those have a `name`, a `subject`, a `role` (original, mutant or rewrite) and a `kind`; and unless they are
 * originals, the name of their `original`, the line `before` and `after`, and `shows_in_code` (see subject.h).
 */
#pragma once

#include "json.h"

#define MANIFEST "manifest.json"
#define RESULTS "verified"
#define REPORT "report.txt"

typedef struct {
    char *warpmark, *tree, *folder;
    guint32 seed;
    int mutants, rewrites;
    int jobs, seconds;
    gboolean saved;
    char **patterns, **flags;
} Options;

/* Writes the folder, and gives a summary. */
char *prepare(const Options *options, GError **error);

/* Gives the report, which it also saves. */
char *judge(const Options *options, bool *passed, GError **error);
