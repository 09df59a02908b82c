/* NVIDIA's documented instruction rates, from bench/rates.ini, and the limit that they put on a loop. */
#pragma once

#include "audit/sass.h"

/* Results per clock per SM, or 0 where none is documented. */
double documented_rate(const char *row, int arch);

/* Where that architecture's rates come from. */
const char *rates_citation(int arch);

typedef struct {
    double trips_per_clock; /* for each SM, counted by the thread; 0 if the architecture has no rates */
    const char *unit;       /* the one that binds */
} Ceiling;

Ceiling rates_ceiling(const Tally *loop, int arch);
