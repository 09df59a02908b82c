/* The stages that drive the GPU worker. Each fails only on an error that no single case explains. */
#pragma once

#include "run/run.h"

bool stage_verify(Run *run, GError **error);
bool stage_time(Run *run, GError **error);
bool stage_open_counters(Run *run, guint arm_for, GError **error);
bool stage_count(Run *run, GError **error);

/* Marks the case as finished, and saves the run if that is due. */
void case_finish(Run *run, Case *c);

/* A job about a case, on up to two binaries. It borrows their images. */
Work case_work(const Run *run, const Case *c, JobKind kind, const Binary *first, const Binary *second);

/* A JOB_LOOP, on a timed loop, to be freed by g_free. */
Work *loop_work(const Run *run, const Case *c, const Attempt *attempt);

/* The job's payload. Without one, either the case has failed, or `error` is set. */
GBytes *case_call(Run *run, Case *c, const Work *work, GError **error);
