/* Reports a variant that is wrong in some builds and right in others, which points at the compiler. */
#pragma once

#include "run/run.h"

/* Writes a reproducer for each into the working folder, never over a file. `file` is the run's own record. */
bool hunt_report(const Run *run, const ResultFile *file, GError **error);
