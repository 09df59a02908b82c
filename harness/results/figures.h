/* Turns a case's timings, audit and counts into the figures of its result. */
#pragma once

#include "catalog/case.h"
#include "results/json.h"

void figures_put(cJSON *result, const Case *c);
