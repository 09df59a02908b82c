/* Which variant wins, and how that and the whole run differ from GPU to GPU. */
#pragma once

#include "report/page/findings.h"

/* The throughput that ranks results on one GPU. A memory operation's is the whole GPU's, since it may have run
 * on a few SMs only. */
double speed_of(const cJSON *result);

/* It is `ok`, and its throughput was measured on a GPU that it had to itself. */
bool can_win(const cJSON *result);

/* Those that can win, fastest first. */
GPtrArray *contenders(const GPtrArray *results);

/* The first is faster by more than figures of its kind move between runs. */
bool beats(const cJSON *a, const cJSON *b);

/* A finding for each point where each of two GPUs' winners beats the other's. */
void add_winner_changes(GPtrArray *findings, const Collection *collection, const Topic *topic);

/* A measured series' median ratio to the baseline, per clock and per second; NULL if they share no case. */
char *overall_ratio(const Collection *collection, const Series *series);
