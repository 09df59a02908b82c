/* In the worker: finds timed inputs on which a function does its work, where the user has named none. */
#pragma once

#include "device/driver.h"
#include "kinds/operation/operation.h"

/* The code whose results decide. It is the same for all the variants that are compared with each other. */
typedef struct {
    Module checks; /* an empty key if the timed domain is to stay */
    WmType result;
} Witness;

/* Changes the job's timed domain if most results there are one value, infinite or NaN, and fewer are elsewhere.
 */
void choose_lively_domain(Gpu *gpu, OperationJob *job, const Witness *witness);
