/* Finds the address count at which a remedy for contention stops paying. */
#pragma once

#include "report/section.h"
#include "report/table.h"

/* A note for each variant of a sweep over the parameter that spreads contention, against the first. */
void note_break_evens(Table *table, const Section *section);
