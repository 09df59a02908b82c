/* Adds to a result what NVIDIA's documented rates say about it. */
#pragma once

#include "catalog/case.h"
#include "results/json.h"

void limits_put(cJSON *result, const Case *c);
