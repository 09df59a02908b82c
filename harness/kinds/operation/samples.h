/* A job's generated inputs. Variants and benchmarks often share theirs, so the last few sets are kept: each
 * is valid until the next call. */
#pragma once

#include "kinds/operation/operation.h"

const GByteArray *samples_hostile(const OperationJob *job);
const GByteArray *samples_timed(const OperationJob *job);

/* So many timed rows, which are shared and must not be changed. */
GByteArray *samples_streamed(const OperationJob *job, guint count);

GByteArray *samples_copy(const GByteArray *rows);
