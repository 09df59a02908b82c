/* Lets a long run end in good order on Ctrl-C, SIGTERM or a hang-up. A second signal ends it at once. */
#pragma once

#include "base/base.h"

void interrupt_watch(void);
bool interrupted(void);

/* Fails once a signal has come. */
bool interrupt_check(GError **error);

/* Dies of the signal, if one came, so that a calling shell stops too; otherwise stops watching. */
void interrupt_resume(void);
