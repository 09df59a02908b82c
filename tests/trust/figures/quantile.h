/* Order statistics. The harness has its own, which are under test. */
#pragma once

#include <glib.h>

/* Sorts the doubles, and gives the one nearest to that share of the way up; 0 if there are none. */
double quantile(GArray *numbers, double share);
