/* Writes a finished run down as the JSON that docs/results.schema.json describes. */
#pragma once

#include "results/json.h"
#include "run/run.h"

cJSON *record_run(const Run *run);
