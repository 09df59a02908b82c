/* NVIDIA's documented instruction rates, from bench/rates.ini. */
#pragma once

#include "base/base.h"

/* Results per clock per SM, or 0 where none is documented. `citation` is the caller's to free. */
double documented_rate(const char *row, int arch, char **citation);
