#include "model/param.h"

const ParamSpec BUILD_PARAMS[] = {
    [PARAM_ARCH] = {"arch", ROLE_BUILD},           [PARAM_TOOLKIT] = {"toolkit", ROLE_BUILD},
    [PARAM_COMPILER] = {"compiler", ROLE_BUILD},   [PARAM_OPT] = {"opt", ROLE_BUILD},
    [PARAM_FAST_MATH] = {"fast_math", ROLE_BUILD}, [PARAM_FLAGS] = {"flags", ROLE_BUILD},
    [PARAM_DEFINES] = {"defines", ROLE_BUILD},     [BUILD_PARAM_COUNT] = {NULL}};

const ParamSpec SOURCE_PARAM = {"", ROLE_SOURCE};

const ParamSpec *param_spec_find(const ParamSpec *table, const char *name) {
    for (; table && table->name; table++)
        if (g_str_equal(table->name, name))
            return table;
    return NULL;
}
