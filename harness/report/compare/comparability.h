/* Says whether two figures of a case were measured alike. How the code was built is no part of that: a
 * compiler, a flag or a driver that slows it is what `compare` is there to catch. */
#pragma once

#include "report/compare/pairing.h"

/* What makes the two figures answer different questions, whether or not they agree. */
typedef enum { NO_OBSTACLE, OTHER_CARD, OTHER_DOMAIN, OTHER_SEED, OTHER_THREADS } Obstacle;
extern const char *const OBSTACLE_TEXTS[OTHER_THREADS + 1];

/* For all of these, both runs must have the case. */
Obstacle obstacle_of(const CasePair *pair);

/* What may by itself have moved the figure `excess` times further than its threshold; NULL if nothing does. */
const char *excuse_for(const Metric *metric, const CasePair *pair, double excess);

/* One run sampled the figure over many placements in memory, and the other took the one that it got. */
bool placed_unalike(const Metric *metric, const CasePair *pair);

bool sass_changed(const CasePair *pair);

/* What a file does not state differs from nothing. */
bool texts_differ(const char *a, const char *b);
bool numbers_differ(double a, double b);
