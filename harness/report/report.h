/* Writes index.html and the charts of result files. It needs no CUDA. */
#pragma once

#include "results/json.h"

/* `files` holds a cJSON for each. Without gnuplot the page and the scripts are still written, and `absent` says
 * why there are no pictures. No file is replaced unless an earlier report wrote it. */
bool report_write(const GPtrArray *files, const char *folder, GError **absent, GError **error);
