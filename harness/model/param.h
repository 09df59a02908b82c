/* Parameters, and what each means to a reader of results. */
#pragma once

#include "base/base.h"

typedef enum {
    ROLE_SOURCE, /* the benchmark's own: it says what is being compared */
    ROLE_BUILD,  /* how it was compiled: builds are compared with each other, as variants are */
    ROLE_LAUNCH, /* how it was launched */
    ROLE_CHOSEN  /* the same, but the harness has the last word, so two runs of one case may differ in it */
} ParamRole;

typedef struct {
    const char *name;
    ParamRole role;
    bool is_parallelism;     /* it changes the throughput loop alone, so latency is not drawn along it */
    bool spreads_contention; /* along it, a remedy for contention stops paying */

    /* A launch parameter is a number from 1 to `most`, or one of the words, which stand for 0, 1 and 2. */
    guint most;
    const char *words[4];
    const char *always;        /* a default that every result states */
    const char *always_unless; /* this parameter is set */
    bool changes_code;         /* so `sass`, which launches nothing, still shows each of its values */
} ParamSpec;

typedef enum {
    PARAM_ARCH,
    PARAM_TOOLKIT,
    PARAM_COMPILER,
    PARAM_OPT,
    PARAM_FAST_MATH,
    PARAM_FLAGS,
    PARAM_DEFINES,
    BUILD_PARAM_COUNT
} BuildParam;

/* By BuildParam. Like a kind's own table, it ends in a row without a name. */
extern const ParamSpec BUILD_PARAMS[BUILD_PARAM_COUNT + 1];

/* Stands for every parameter that a benchmark declares itself. */
extern const ParamSpec SOURCE_PARAM;

/* NULL if the table, which may be NULL, has no such row. */
const ParamSpec *param_spec_find(const ParamSpec *table, const char *name);

/* One parameter of a result. */
typedef struct {
    char *name, *text;
    double number; /* NaN if its value is a word */
    const ParamSpec *spec;
} Param;
