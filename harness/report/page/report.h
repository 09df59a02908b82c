/* Writes a report's folder: index.html, report.md, results.csv and the charts. It needs no CUDA. */
#pragma once

#include "report/collection.h"

/* Without gnuplot all but the pictures is still written, and `absent` says why there are none. After an error
 * the folder holds what it did before. */
bool report_write(const Collection *collection, const char *folder, bool pdf, GError **absent, GError **error);
