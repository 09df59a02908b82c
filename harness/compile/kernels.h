/* Instantiates the generic kernels for a case, and queues their compile. */
#pragma once

#include "catalog/case.h"
#include "compile/compiler.h"

/* wm_check, wm_literal, wm_constrain and wm_prepare, with wm_sweep and wm_sweep_reference or wm_accuracy and
 * wm_standards; for a memory operation wm_check, wm_record and wm_contend. Also chooses the case's literals, of
 * which there are at most `most_literals` beside its vectors. */
void kernels_request_checks(Compiler *compiler, Case *c, guint most_literals);

/* wm_lone, and for a pure function wm_pair. */
Binary *kernels_request_lone(Compiler *compiler, const Case *c);

/* wm_short and wm_long, and for a pure function wm_replay. A loop that waits for a load has wm_load, the load
 * alone. */
Binary *kernels_request_loop(Compiler *compiler, const Case *c, const Loop *loop);
