/* A function's launch parameters, and how its results are read. */
#pragma once

#include "model/result.h"

/* Indexes FUNCTION_RESULTS.params. */
typedef enum { FUNCTION_CHAINS, FUNCTION_WARPS } FunctionParam;

extern const ResultKind FUNCTION_RESULTS;
