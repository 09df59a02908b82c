/* Every kind of benchmark that the program has. */
#pragma once

#include "kinds/kind.h"

/* Ends in NULL. */
extern const Kind *const KINDS[];

/* Tells model/ of them, which must come before any result is loaded. */
void kinds_register(void);

/* Of JobType. */
GPtrArray *kinds_jobs(void);
