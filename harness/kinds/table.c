#include "kinds/kinds.h"

/* A benchmark belongs to the first that claims it, or else to the last. */
// clang-format off
#define EACH_KIND(ROW) \
    ROW(ATOMIC_KIND) \
    ROW(APPROXIMATION_KIND) \
    ROW(FUNCTION_KIND)
// clang-format on

#define DECLARE(kind) extern const Kind kind;
#define ADDRESS(kind) &kind,

EACH_KIND(DECLARE)
const Kind *const KINDS[] = {EACH_KIND(ADDRESS) NULL};
