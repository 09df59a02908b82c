/* Lays a section's source and machine code out in columns. */
#pragma once

#include "report/section.h"

/* Each variant's source beside its builds; or, with `across_variants`, the variants beside each other. */
char *listing_columns(const ResultFile *file, const Section *section, bool across_variants);
