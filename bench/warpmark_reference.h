/* For a benchmark's CPU reference, a plain C function:
 *
 *     void name(Result *result, const A *a, const B *b, ..., const WmParams *params);
 *
 * `params` may be left out. The function is called from several threads at once. */
#ifndef WARPMARK_REFERENCE_H
#define WARPMARK_REFERENCE_H

#include <stdlib.h>
#include <string.h>

typedef struct {
    char name[32], value[64];
} WmParam;

typedef struct {
    unsigned count;
    WmParam param[24];
} WmParams;

/* A parameter's value as the benchmark spells it, or "" if it has none of that name. */
static inline const char *wm_param(const WmParams *params, const char *name) {
    for (unsigned i = 0; i < params->count; i++)
        if (strcmp(params->param[i].name, name) == 0)
            return params->param[i].value;
    return "";
}

static inline long wm_param_number(const WmParams *params, const char *name) {
    return strtol(wm_param(params, name), NULL, 0);
}

#endif
