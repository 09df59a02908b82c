/* A job's generated inputs. Variants and benchmarks often share theirs, so the last few sets are kept: each
 * is valid until the next call. */
#pragma once

#include "gpu/protocol.h"

const GByteArray *samples_hostile(const Job *job);
const GByteArray *samples_timed(const Job *job);
