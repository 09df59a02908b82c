/* Turns a case's Verdict into the verification and accuracy of its result. */
#pragma once

#include "catalog/case.h"
#include "results/json.h"

void verification_put(cJSON *result, const Case *c);
