/* The values that each operand may take. A range bounds every field of its operand, ends included. */
#pragma once

#include "values/value.h"

typedef struct {
    bool bounded;
    Value low, high;
} Range;

typedef struct {
    Range range[WM_MAX_OPERANDS];
} Domain;

/* The index of a named operand, or -1 and an error that names the nearest. */
int signature_find(const Signature *signature, const char *name, GError **error);

/* Sets the ranges that `text` names, as in "x=1..100, y=0.5". */
bool domain_parse(Domain *domain, const Signature *signature, const char *text, GError **error);
char *domain_format(const Domain *domain, const Signature *signature);

/* False if the two share no value. */
bool domain_narrow(Domain *domain, const Domain *other, const WmSignature *types);
bool domain_holds(const Domain *domain, const WmSignature *types, const guint8 *row);

/* Leaves a field that is in range alone, and wraps any other into it. */
void range_wrap(const Range *range, WmField field, guint8 *value);

/* Fills in a sweep's ranges and returns its count of inputs, or 0 if that is over 2^32. */
guint64 domain_sweep(const Domain *domain, const WmSignature *types, WmSweepRanges *sweep);
void domain_sweep_row(const WmSweepRanges *sweep, const WmSignature *types, wm_u32 index, guint8 *row);
