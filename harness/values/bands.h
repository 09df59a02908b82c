/* Cuts a domain into bands of magnitude and sign, in which a function's cost may differ. */
#pragma once

#include "values/domain.h"

enum { MOST_BANDS = 48 };

/* Numbers of one sign, between two magnitudes. */
typedef struct {
    double from, to;
} Band;

/* Those for the first of `operands`, a bit for each, that has no wide field: from 0 upwards, and then from 0
 * downwards. Returns their count. */
guint bands_for(const WmSignature *types, guint operands, Band *bands);

/* Sets each of `operands` that can take the band to the part of it that lies in `whole`. False if one has no
 * such part, or none can take it. */
bool band_apply(Band band, const Signature *signature, guint operands, const Domain *whole, Domain *domain);
