/* Sorts a result file into the sections that tables and charts show. It borrows from the JSON. */
#pragma once

#include "report/reading.h"
#include "report/text.h"

typedef struct {
    const char *name; /* a benchmark, or "calibration" for all that have a documented rate */
    bool calibration;
    bool overview;            /* of several benchmarks, whose names its labels then give */
    GPtrArray *results;       /* in the file's order */
    GPtrArray *varying;       /* names of the parameters that differ between them */
    GHashTable *right_builds; /* for builds_that_are_right */
} Section;

GPtrArray *sections_of(const cJSON *file);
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
char *result_param(const cJSON *result, const char *name);

/* A build is something to compare, as a variant is; any other parameter says what is being compared. */
bool param_is_build(const char *name);

/* A build, a flag or the number of threads: two runs of one case may differ in it. */
bool param_is_incidental(const char *name);

typedef enum { LABEL_BUILDS = 1, LABEL_POINT = 2, LABEL_VARIANT = 4, LABEL_ALL = 7 } LabelParts;

/* The variant and the varying parameters that `parts` selects, but for those in `except`, if that is not NULL.
 */
char *result_label(const Section *section, const cJSON *result, LabelParts parts, const char *const *except);

/* Arrays of the results that have the same benchmark and label, in order of first appearance. */
GPtrArray *results_grouped(const Section *section, const GPtrArray *results, LabelParts parts,
                           const char *const *except);

/* The same for any key, which the function allocates. */
typedef char *(*GroupKey)(const cJSON *result, gconstpointer context);
GPtrArray *results_grouped_by(const GPtrArray *results, GroupKey key_of, gconstpointer context);

/* Sorts by a numeric parameter. */
void results_sort(GPtrArray *results, const char *param);
double result_param_number(const cJSON *result, const char *name);

/* Two results with other threads met other contention. */
bool threads_differ(const cJSON *a, const cJSON *b);

/* For a wrong result, the other builds of its variant that are right; NULL if it is not wrong, or none is. */
char *builds_that_are_right(const Section *section, const cJSON *result);

/* The items of a JSON array. */
GPtrArray *items_of(const cJSON *array);
