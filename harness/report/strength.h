/* Says how much a verdict rests on. */
#pragma once

#include "model/result.h"
#include "report/table.h"

/* As "all inputs", "268M inputs" or "not: the baseline". It is "" unless the result is `ok` and was verified.
 */
char *checked_briefly(const Result *result);

/* The same in full, with what it was held against. */
char *checked_against(const Result *result);

/* Notes a sweep that was cut short, and a difference that is no fault. */
void strength_note(Table *table, const char *label, const Result *result);

/* Why two results with the same machine code may have unlike verdicts; NULL if theirs are alike. */
char *why_same_code_disagrees(const Result *a, const Result *b);
