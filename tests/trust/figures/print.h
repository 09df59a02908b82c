/* A section as source text, for each side. */
#pragma once

#include "corpus.h"

/* A benchmark file for warpmark. */
char *print_benchmark(const Section *section);

/* A translation unit of the plain program, for `count` sections of one family. It has none of warpmark's
 * statements or headers. */
char *print_unit(const Section *const *sections, guint count);
