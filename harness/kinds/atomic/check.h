/* A memory operation's checks, in the worker. */
#pragma once

#include "kinds/atomic/verify.h"
#include "kinds/operation/oracle.h"

/* A timed loop is separate machine code. This fails unless it leaves in memory what the CPU says. */
void check_timed_loop(Gpu *gpu, const OperationJob *job, const Contention *contention, const Module *loop, bool roams);
