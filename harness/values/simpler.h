/* Rows that are like a given one, and take fewer digits to write. A witness is shrunk through them. */
#pragma once

#include "values/domain.h"

/* Way 0 changes all fields alike, which keeps equal operands equal. Each other way changes one field. */
guint simpler_ways(const WmSignature *types);

/* All lie in the domain. */
GByteArray *simpler_rows(const WmSignature *types, const Domain *domain, const guint8 *row, guint way);
