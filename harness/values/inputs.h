/* Seeded rows of operands. The same arguments give the same rows, whatever ran before. */
#pragma once

#include "values/domain.h"

/* Edge values crossed with each other, simplest first: at most `limit` rows. */
GByteArray *inputs_edges(const WmSignature *types, const Domain *domain, guint limit);

/* The edges, and then rows from hostile.h, in half of which two operands are made to give a hostile sum,
 * product or quotient. */
GByteArray *inputs_hostile(const WmSignature *types, const Domain *domain, guint32 seed);

/* Rows drawn evenly from the domain: `count` is a multiple of WM_TIMED_ROWS, and changes none of the rows. An
 * operand whose bit is set in `fixed` has one value. */
GByteArray *inputs_drawn(const WmSignature *types, const Domain *domain, guint fixed, guint32 seed,
                         guint count);

static inline GByteArray *inputs_timed(const WmSignature *types, const Domain *domain, guint fixed,
                                       guint32 seed) {
    return inputs_drawn(types, domain, fixed, seed, WM_TIMED_ROWS);
}
