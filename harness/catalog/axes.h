/* Parameters and their values: a benchmark's own, the harness's, and what --set says about either. */
#pragma once

#include "catalog/benchmark.h"

typedef struct {
    char *name;
    GStrv values;
    bool used; /* for a --set: some benchmark had such a parameter */
} Axis;

/* How a case is launched. Zero warps or chains leave the choice to the harness. */
typedef struct {
    guint warps, chains;
    Contention contention;
} Placement;

GPtrArray *axes_new(void);

/* Appends each "name=v1,v2". */
bool axes_parse(GPtrArray *axes, char *const *settings, GError **error);

/* The benchmark's WM_PARAMs, or else the harness's parameters that it sweeps, with `set` laid over them.
 * Appends to `known` the name of every parameter that it could take. */
GPtrArray *axes_compiled(const Benchmark *benchmark, const GPtrArray *set, GPtrArray *known);
GPtrArray *axes_launched(const Benchmark *benchmark, const GPtrArray *set, GPtrArray *known, GError **error);

/* How many points the axes span, and point number `index`, appended to `params`; the last axis runs fastest. */
double axes_points(const GPtrArray *axes);
bool axes_point(const GPtrArray *axes, guint index, WmParams *params, GError **error);

/* Reads the harness's parameters out of `params`; those of `benchmark` itself are passed over. */
bool placement_read(Placement *placement, const WmParams *params, const Benchmark *benchmark, GError **error);
