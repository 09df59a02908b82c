/* The values that each parameter runs through: a benchmark's own, its kind's, and what --set says about either.
 */
#pragma once

#include "kinds/kind.h"

typedef struct {
    char *name;
    GStrv values;
    const Statement *statement; /* that lists them; NULL for --set and for a default */
} ParamAxis;

GPtrArray *axes_new(void);

/* Appends each "name=v1,v2". */
bool axes_parse(GPtrArray *axes, char *const *settings, GError **error);

/* The benchmark's WM_PARAMs, or else the launch parameters that it sweeps, with `set` laid over them.
 * Appends to `known` the name of every parameter that it could take. */
GPtrArray *axes_compiled(const Benchmark *benchmark, const GPtrArray *set, GPtrArray *known);
GPtrArray *axes_launched(const Benchmark *benchmark, const GPtrArray *set, GPtrArray *known);

/* Puts the place of its statement, if it has one, before the error. Always false. */
bool axis_blame(const ParamAxis *axis, GError **error);

/* How many points the axes span, and point number `index`, appended to `params`; the last axis runs fastest. */
double axes_points(const GPtrArray *axes);
bool axes_point(const GPtrArray *axes, guint index, WmParams *params, GError **error);
