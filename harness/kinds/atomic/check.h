/* A memory operation's checks under contention, in the worker. */
#pragma once

#include "kinds/atomic/launch.h"
#include "kinds/atomic/serial.h"

/* Makes threads collide on a table like the case's. With `in_full` it tries more values, and fills the GPU. */
void check_races(const Serial *serial, const Contention *contention, bool in_full, AtomicReport *report);

/* A timed loop is separate machine code. This fails unless it leaves in memory what one thread would. */
void check_timed_loop(const Serial *serial, Contender contender);
