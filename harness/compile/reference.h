/* The shared object that holds a benchmark's CPU reference. */
#pragma once

#include "compile/build.h"

/* The catalog's comes ready built. A user's is built in `scratch` from NAME.c or reference.c beside NAME.cu;
 * `flags` go to the C compiler. */
char *reference_build(const Source *source, const Build *build, const char *flags, const Scratch *scratch,
                      GError **error);
