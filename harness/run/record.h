/* Gathers a run's records into its results. */
#pragma once

#include "run/run.h"

/* A whole run has a result for each of its `cases`, in their order. */
ResultFile *record_run(const Run *run);
