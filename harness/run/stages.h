/* Takes a run's cases through each stage. Each fails only on an error that no single case explains. */
#pragma once

#include "run/run.h"

/* Compiles and audits, and meanwhile verifies on the GPU if there is one. */
bool stage_prepare(Run *run, GError **error);
bool stage_time(Run *run, GError **error);
bool stage_open_counters(Run *run, guint arm_for, GError **error);
bool stage_count(Run *run, GError **error);

/* A run of so few cases hides the counters' slow start behind its compiles, and is not saved before them. */
enum { BRIEF_CASES = 16 };

/* Marks the case as finished, and saves the run if that is due. */
void case_finish(Run *run, CaseRecords *records);

static inline const Kind *kind_of(const CaseRecords *records) { return records->c->benchmark->kind; }
