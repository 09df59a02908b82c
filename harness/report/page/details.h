/* What lies behind a table: each variant's source, SASS, counters and verification, as HTML that folds away. */
#pragma once

#include "report/collection.h"

char *details_html(const Series *series, const Section *section);
