/* A wrong result as a program of its own, for a bug report. */
#pragma once

#include "catalog/case.h"

/* The text of a .cu file that needs only nvcc, and exits with 1 while the fault is there. `right_in` names the
 * builds that get it right. NULL for a case that has no single input to show, such as a race. */
char *reproducer_text(const Case *c, const char *right_in);
