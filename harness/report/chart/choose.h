/* Decides which charts suit the data. It goes by the results' shape, and never by a name. */
#pragma once

#include "report/chart/chart.h"

void charts_choose(Gallery *gallery, const Collection *collection);
