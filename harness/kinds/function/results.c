#include "kinds/function/results.h"

static const ParamSpec PARAMS[] = {
    [FUNCTION_CHAINS] = {"chains", ROLE_LAUNCH, .is_parallelism = true, .most = 64, .changes_code = true},
    [FUNCTION_WARPS] = {"warps", ROLE_LAUNCH, .is_parallelism = true, .most = 32, .changes_code = true},
    {NULL}};

const ResultKind FUNCTION_RESULTS = {
    .name = "function", .speed = &PER_CLOCK, .params = PARAMS, .bound_by_instructions = true};
