/* The plan from which hostile_abi.h makes rows, and the rows that it makes on the CPU. */
#pragma once

#include "values/constants.h"
#include "values/domain.h"
#include "values/hostile_abi.h"

/* A WmHostilePlan and its pool. `constants` may be NULL. */
GBytes *hostile_plan(const WmSignature *types, const Domain *domain, const Constants *constants);

/* Rows 0 to count - 1, each with choices of its own. */
GByteArray *hostile_rows(const WmHostilePlan *plan, guint64 seed, guint count);

/* Every case of every constant in each field in turn, and in all fields at once. */
GByteArray *hostile_constant_rows(const WmHostilePlan *plan, guint64 seed);
