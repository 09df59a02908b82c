/* Sorts a result file into the sections that tables and charts show. It borrows from the file. */
#pragma once

#include "report/reading.h"
#include "report/text.h"

typedef struct {
    const char *name; /* a benchmark, or "calibration" for all that have a documented rate */
    bool calibration;
    bool overview;            /* of several benchmarks, whose names its labels then give */
    GPtrArray *results;       /* in the file's order */
    GPtrArray *varying;       /* names of the parameters that differ between them */
    GHashTable *specs;        /* for section_param_spec */
    GPtrArray *kinds;         /* of the results that have a timed loop or a figure */
    GHashTable *right_builds; /* for builds_that_are_right */
} Section;

GPtrArray *sections_of(const ResultFile *file);
GPtrArray *sections_among(const GPtrArray *results);

/* The results of `parts`, which may come from several files. A parameter that only says how a part was built or
 * launched does not vary unless it does so within one part, so that the same case gets the same label. */
Section *section_joined(const char *name, const GPtrArray *parts, bool overview);
void section_free(Section *section);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Section, section_free)

const char *section_key(const Section *section); /* the same in every file, and no other section has it */
char *section_title(const Section *section);
char *section_conditions(const Section *section); /* the parameters that all results share */

bool section_varies(const Section *section, const char *name);

/* What a parameter means throughout the section. Some result of it must have that parameter. */
const ParamSpec *section_param_spec(const Section *section, const char *name);

/* It says how a case was built, or what the harness chose for it: two runs of one case may differ in it. */
bool param_is_incidental(const ParamSpec *spec);

const char *result_param_text(const Result *result, const char *name); /* "" if it has none of that name */
double result_param_number(const Result *result, const char *name);    /* NaN unless it is a number */

/* A build is something to compare, as a variant is. The other parameters give the point at which that is done.
 */
typedef enum { LABEL_BUILDS = 1, LABEL_POINT = 2, LABEL_VARIANT = 4, LABEL_ALL = 7 } LabelParts;

/* The variant and the varying parameters that `parts` selects, but for those in `except`, if that is not NULL.
 */
char *result_label(const Section *section, const Result *result, LabelParts parts, const char *const *except);

/* Arrays of the results that have the same benchmark and label, in order of first appearance. */
GPtrArray *results_grouped(const Section *section, const GPtrArray *results, LabelParts parts,
                           const char *const *except);

/* The same for any key, which the function allocates. */
typedef char *(*GroupKey)(const Result *result, gconstpointer context);
GPtrArray *results_grouped_by(const GPtrArray *results, GroupKey key_of, gconstpointer context);

/* Sorts by a numeric parameter. */
void results_sort(GPtrArray *results, const char *param);

/* The harness chose other numbers of threads for the two, which therefore met other contention. */
bool threads_differ(const Result *a, const Result *b);

/* For a wrong result, the other builds of its variant that are right; NULL if it is not wrong, or none is. */
char *builds_that_are_right(const Section *section, const Result *result);
