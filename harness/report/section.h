/* Sorts a result file into the sections that tables and charts show. It borrows from the JSON. */
#pragma once

#include "results/json.h"

typedef struct {
    const char *name; /* a benchmark, or "calibration" for all that have a documented rate */
    bool calibration;
    GPtrArray *results; /* in the file's order */
    GPtrArray *varying; /* names of the parameters that differ between them */
} Section;

GPtrArray *sections_of(const cJSON *file);

char *section_title(const Section *section);
char *section_conditions(const Section *section); /* the parameters that all results share */

bool section_varies(const Section *section, const char *name);
char *result_param(const cJSON *result, const char *name);

/* A build is something to compare, as a variant is; any other parameter says what is being compared. */
bool param_is_build(const char *name);

typedef enum { LABEL_BUILDS = 1, LABEL_POINT = 2, LABEL_VARIANT = 4, LABEL_ALL = 7 } LabelParts;

/* The variant and the varying parameters that `parts` selects, but for those in `except`, if that is not NULL.
 */
char *result_label(const Section *section, const cJSON *result, LabelParts parts, const char *const *except);

/* Arrays of the results that have the same benchmark, source and label, in order of first appearance. */
GPtrArray *results_grouped(const Section *section, const GPtrArray *results, LabelParts parts,
                           const char *const *except);

/* Sorts by a numeric parameter. */
void results_sort(GPtrArray *results, const char *param);
double result_param_number(const cJSON *result, const char *name);

/* Three or four significant digits, never an exponent; "" for NaN. */
char *figure_text(double value);

bool result_is_ok(const cJSON *result);

/* A measured figure that neither SASS nor counters bear out. */
bool result_is_unchecked(const cJSON *result);

/* Valid UTF-8 with spaces for control characters: text from a file cannot steer a terminal or a script. */
char *plain_text(const char *text);
