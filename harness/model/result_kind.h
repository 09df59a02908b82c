/* What a reader of results must know about a kind of benchmark. Each kind fills one in, so no reader asks which
 * kind a result is. */
#pragma once

#include "model/metric.h"
#include "model/param.h"

typedef struct Result Result;

/* How far a figure moves from run to run, which the samples of one run do not show. */
typedef enum { STEADY, CONTENDED, ERRATIC } Steadiness;

/* A column of a kind's own in tables. It has one of the two functions, which give "" or NaN for no value. */
typedef struct {
    const char *heading;
    char *(*text)(const Result *result);
    double (*figure)(const Result *result);
} KindColumn;

/* Each list may be NULL, and ends in NULL or in a row without a name. */
typedef struct {
    const char *name;             /* a result's `kind` */
    const Metric *speed;          /* ranks its cases on one GPU */
    const Metric *const *metrics; /* its own */
    const ParamSpec *params;      /* those of its launches */
    const KindColumn *columns;
    bool bound_by_instructions;                     /* their count and their units' rates explain its speed */
    Steadiness (*steadiness)(const Result *result); /* NULL if it is always steady */
} ResultKind;

/* Makes a kind and its metrics known. It must come before any file is loaded. */
void result_kind_register(const ResultKind *kind);

/* Of ResultKind. */
const GPtrArray *result_kinds(void);

/* For a result that names no kind, or one that this program does not know. It has no name. */
extern const ResultKind UNKNOWN_KIND;
