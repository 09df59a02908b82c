/* Instantiates the generic kernels of a pure function's audit, and queues their compile. */
#pragma once

#include "kinds/function/loop.h"

/* WM_SINGLE_KERNEL and WM_PAIR_KERNEL. */
Binary *compile_single(Compiler *compiler, const Case *c);

/* WM_SHORT_KERNEL, WM_LONG_KERNEL and WM_REPLAY_KERNEL; and for the plain loop, WM_EMPTY_KERNEL. */
Binary *compile_loop(Compiler *compiler, const Case *c, const Loop *loop);
Binary *compile_unfused_loop(Compiler *compiler, const Case *c, const Loop *loop);
