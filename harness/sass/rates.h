/* NVIDIA's documented instruction rates, from bench/rates.ini, and the limit that they put on a loop. */
#pragma once

#include "sass/listing.h"

/* Results per clock per SM, or 0 where none is documented. */
double documented_rate(const char *row, int arch);

/* The names of the rows, as strings that live as long as the process. */
GPtrArray *rates_rows(void);

/* Where that architecture's rates come from. */
const char *rates_citation(int arch);

typedef struct {
    double trips_per_clock; /* for each SM, counted by the thread; 0 if the architecture has no rates */
    const char *unit;       /* the one that binds */
} Ceiling;

Ceiling rates_ceiling(const InstructionCounts *loop, int arch);
