/* The driver's own assembler, for the PTX of a compiler that cannot assemble it for the card. It is used inside
 * an NVRTC worker, and needs neither a GPU nor a context, so every core can assemble at once. */
#pragma once

#include "base/base.h"

/* The assembler's file, whose name holds the driver's version; NULL if there is none that serves `arch`. */
char *jit_library(int arch);

/* The cubin, or NULL. What the assembler says is appended to `log`. */
GBytes *jit_assemble(const char *ptx, const char *const *options, GString *log);
