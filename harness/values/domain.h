/* The values that each operand may take. A range bounds every field of its operand, ends included. For an array
 * of limbs it says `each` or `whole` where it could mean either. */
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

/* What a benchmark's ranges say of each array of limbs among its operands. */
typedef struct {
    bool each, whole; /* some range can mean only that */
    bool is_number;   /* it is written as one number elsewhere, as in a vector */
} LimbUse;

/* Adds what `text` says to `uses`. Its errors are left to domain_parse. */
void domain_survey(const Signature *signature, const char *text, LimbUse *uses);

/* Parts each array that `text` bounds limb by limb. Every range of a benchmark goes through this after the
 * survey, and before any is parsed. It fails on one that could mean either. */
bool domain_part_limbs(Signature *signature, const char *text, const LimbUse *uses, GError **error);

/* Sets the ranges that `text` names, as in "x=1..100, y=0.5". */
bool domain_parse(Domain *domain, const Signature *signature, const char *text, GError **error);
char *domain_format(const Domain *domain, const Signature *signature);

/* False if the two share no value. */
bool domain_narrow(Domain *domain, const Domain *other, const WmSignature *types);
bool domain_holds(const Domain *domain, const WmSignature *types, const guint8 *row);
bool domain_covers(const Domain *domain, const Domain *other, const WmSignature *types);

/* The first and last ordinals of a field of at most 8 bytes. */
wm_u64 range_first(const Range *range, WmField field);
wm_u64 range_last(const Range *range, WmField field);

/* Leaves a field that is in range alone, and wraps any other into it. */
void range_wrap(const Range *range, WmField field, guint8 *value);

/* Fills in a sweep's ranges and returns its count of inputs, or 0 if that is over 2^32. */
guint64 domain_sweep(const Domain *domain, const WmSignature *types, WmSweepRanges *sweep);
void domain_sweep_row(const WmSweepRanges *sweep, const WmSignature *types, wm_u32 index, guint8 *row);
