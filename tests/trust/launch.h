/* Runs `warpmark verify` over many files in a few batches, side by side, so that one compiles while another has
 * the GPU. */
#pragma once

#include "trust.h"

/* `files` are the manifest's. The names of the result files begin with `prefix`. What warpmark says of a file
 * that it gives no results for is added to `complaints`, once for each text. */
void launch(const Options *options, const GPtrArray *files, const char *prefix, GPtrArray *complaints);
