/* The ways to change a subject. None depends on the seed, which only picks among their edits, so an edit that
 * has been judged once is known for every seed. */
#pragma once

#include "edit.h"

/* Slips that are meant to change a result. */
extern const Rule MUTATIONS[];

/* Changes that keep every result, but for which multiplies and adds are fused. */
extern const Rule REWRITES[];
