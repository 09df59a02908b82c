/* Finds the widest gap in throughput within a section, and puts it into words. */
#pragma once

#include "report/section.h"

/* Two results of one section, the first the faster; both NULL if there are no two. */
typedef struct {
    const cJSON *fast, *slow;
    double gain;
} Contrast;

/* Among the results that are `alike` in those parts of their labels. */
Contrast widest_contrast(const Section *section, LabelParts alike, bool narrow_too);

/* For two variants at one point, and for one variant at two. */
char *variants_sentence(const Section *section, Contrast contrast);
char *points_sentence(const Section *section, Contrast contrast);

/* How near the documented rates come; NULL for fewer than two. */
char *calibration_sentence(const Section *section);
