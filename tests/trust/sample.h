/* Picks edits so that no kind and no subject crowds out the others. */
#pragma once

#include "edit.h"

/* Up to `count` of the edits, which the array does not own. Kinds take turns, as do the subjects within a kind.
 */
GPtrArray *sample(const GPtrArray *edits, guint count, GRand *random);
