/* In the main process: takes the cases of an operation through their checks, each against a rival, and
 * concludes. */
#pragma once

#include "kinds/operation/pairing.h"

typedef struct {
    bool launch_matters; /* otherwise a variant is verified once */
    Job *(*job)(const Pairing *pairing);
    /* Queues the compile of a Pairing's generator, or gives NULL. It may be NULL itself. */
    Binary *(*generator)(Compiler *compiler, const Case *c, bool has_rival);
    char *(*finding)(const CaseRecords *records); /* what is wrong with the case, or NULL */
} VerifySteps;

bool operation_verify(const VerifySteps *steps, const Services *services, const CaseGroup *group,
                      GError **error);
