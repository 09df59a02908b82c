/* Several result files, sorted for one report: across by GPU, and down by family and benchmark. It borrows from
 * the files. */
#pragma once

#include "report/section.h"

enum { MOST_SERIES = 64 };

/* One file's results from one source, and if they were only compiled, for one architecture. */
typedef struct {
    guint number; /* its place in the report, which picks its colour */
    char *label;  /* no other series has it */
    char *arch, *provenance;
    const char *path;
    const ResultFile *file;
    GPtrArray *results, *sections;
} Series;

/* One section, across the series. */
typedef struct {
    Section *section;
    const Section **parts; /* by series; NULL where it is missing */
} Topic;

typedef struct {
    char *name;
    GPtrArray *topics;
} Family;

typedef struct {
    GPtrArray *series, *families;
    const Series *baseline;
    GHashTable *series_by_result;
} Collection;

/* `files` holds ResultFile. `labels` name the first files, and `baseline` is a path or a label; either may be
 * NULL. */
Collection *collection_new(const GPtrArray *files, const GPtrArray *paths, char *const *labels,
                           const char *baseline, GError **error);
void collection_free(Collection *collection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Collection, collection_free)

const Series *series_of(const Collection *collection, const Result *result);
bool series_is_from(const Series *series, Origin source);

/* The first of the results that belongs to the series, or NULL; and all of them. */
const Result *result_in(const Collection *collection, const GPtrArray *results, const Series *series);
GPtrArray *results_in(const Collection *collection, const GPtrArray *results, const Series *series);

/* The series that the results belong to, in the report's order. */
GPtrArray *series_among(const Collection *collection, const GPtrArray *results);

GPtrArray *results_having(const GPtrArray *results, const Metric *metric);

/* The parameters that the section's labels leave out, each with its series if they do not all agree on it. */
char *conditions_across(const Collection *collection, const Section *section, const GPtrArray *results);
