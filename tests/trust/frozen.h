/* Finds the code that a mutant must leave alone, lest it hang or stray out of bounds. A node is `frozen` if it
 * helps to decide an address, the end of a loop, or the lanes that meet at a warp's barrier. A variable
 * `steers` if a frozen node reads it, and whatever sets it is then frozen too. */
#pragma once

#include "syntax.h"

void freeze(const Unit *unit);

/* A < <= > or >=. */
bool is_ordering(const Node *node);
