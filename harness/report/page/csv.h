/* Every result of a report as a row, for a spreadsheet. */
#pragma once

#include "report/collection.h"

char *csv_of(const Collection *collection);
