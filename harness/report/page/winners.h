/* Which variant wins, and how that and the whole run differ from GPU to GPU. */
#pragma once

#include "report/page/findings.h"

/* It is `ok`, and its speed was measured on a GPU that it had to itself. `result` may be NULL. */
bool can_win(const Result *result);

/* Those that can win, fastest first. */
GPtrArray *contenders(const GPtrArray *results);

/* The first is faster by more than figures of its kind move between runs. */
bool beats(const Result *a, const Result *b);

/* A finding for each point where each of two GPUs' winners beats the other's. */
void add_winner_changes(GPtrArray *findings, const Collection *collection, const Topic *topic);

/* A measured series' median ratio to the baseline, per clock and per second; NULL if they share no case. */
char *overall_ratio(const Collection *collection, const Series *series);
