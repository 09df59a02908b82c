/* Finds the widest gap in speed within a section, and puts it into words. */
#pragma once

#include "report/section.h"

/* Two results of one section, the first the faster; both NULL if there are no two. */
typedef struct {
    const Result *fast, *slow;
    double gain;
} SpeedGap;

/* Among the results that are `alike` in those parts of their labels. */
SpeedGap widest_gap(const Section *section, LabelParts alike, bool narrow_too);

/* For two variants at one point, and for one variant at two. */
char *variants_sentence(const Section *section, SpeedGap gap);
char *points_sentence(const Section *section, SpeedGap gap);

/* How near the documented rates come; NULL for fewer than two. */
char *calibration_sentence(const Section *section);
