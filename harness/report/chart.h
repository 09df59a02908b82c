/* Writes the gnuplot script of each chart that suits a section. A script holds the data and the labels, and
 * loads one of plots/ to draw them. */
#pragma once

#include "report/section.h"

typedef struct {
    char *name; /* of its files: letters, digits and dashes */
    char *title;
    GString *script;
} Chart;

GPtrArray *charts_new(void);

/* Appends to `charts`, under names that are not yet in it. */
void charts_add(GPtrArray *charts, const cJSON *file, const Section *section);
