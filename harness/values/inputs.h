/* Seeded rows of operands. The same arguments give the same rows, whatever ran before. */
#pragma once

#include "values/domain.h"

/* Edge values crossed with each other, simplest first: at most `limit` rows. */
GByteArray *inputs_edges(const WmSignature *types, const Domain *domain, guint limit);

/* The edges, and then rows from hostile.h, in half of which two operands are made to give a hostile sum,
 * product or quotient. */
GByteArray *inputs_hostile(const WmSignature *types, const Domain *domain, guint32 seed);

/* WM_TIMED_ROWS rows spread evenly over the domain. An operand whose bit is set in `fixed` has one value. */
GByteArray *inputs_timed(const WmSignature *types, const Domain *domain, guint fixed, guint32 seed);
