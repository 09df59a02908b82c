/* The longest chain of instructions that wait for each other. Its length is in instructions, of which a move
 * counts for none and a slow one for four: enough to tell whether two pieces of code hold the same chain. */
#pragma once

#include "sass/listing.h"

/* Both need the listing's code, and give NaN if the registers of an instruction are not known. */

/* From the last `loads` loads of shared memory to any store that follows them. */
double path_to_stores(const Listing *listing, int arch, guint loads);

/* What one more trip of the timed loop adds to it. */
double path_round_loop(const Listing *listing, int arch);
