#include "agreement.h"

static const double CLOSE = 1.1, FAR = 1.5;
enum { PERCENT_TO_AGREE = 98, LEAST_FUNCTIONS = 150, LEAST_ATOMICS = 30 };

double ratio_to_band(const Comparison *comparison) {
    return comparison->rate / CLAMP(comparison->rate, comparison->band.low, comparison->band.high);
}

static Agreement nearness(Band band, double rate) {
    if (rate * FAR <= band.low || rate >= band.high * FAR)
        return AGREEMENT_FAR_OFF;
    return rate * CLOSE < band.low || rate > band.high * CLOSE ? AGREEMENT_OFF : AGREEMENT_CLOSE;
}

bool catches_planted(Band band) {
    return nearness(band, band.low * FAR) != AGREEMENT_CLOSE &&
           nearness(band, band.high / FAR) != AGREEMENT_CLOSE;
}

Agreement agreement_of(const Comparison *comparison) {
    if (comparison->lacking)
        return AGREEMENT_LACKING;
    Agreement agreement = nearness(comparison->band, comparison->rate);
    return agreement == AGREEMENT_CLOSE && !catches_planted(comparison->band) ? AGREEMENT_UNSURE : agreement;
}

bool in_wrong_order(const Comparison *first, const Comparison *second) {
    if (first->lacking || second->lacking || !g_str_equal(first->name, second->name))
        return false;
    double plain_lead = first->band.low / second->band.high, warpmark_lag = second->rate / first->rate;
    return plain_lead > 1 && warpmark_lag >= 1 && plain_lead * warpmark_lag > CLOSE;
}

static void tally_add(Tally *tally, const Comparison *comparison) {
    tally->count[agreement_of(comparison)]++;
    if (comparison->band.low > 0) {
        tally->banded++;
        tally->sharp += catches_planted(comparison->band);
    }
}

Outcome outcome_of(const GArray *comparisons, bool whole) {
    Outcome outcome = {0};
    EACH_IN (const Comparison, comparison, comparisons) {
        tally_add(comparison->is_atomic ? &outcome.atomics : &outcome.functions, comparison);
        tally_add(&outcome.all, comparison);
        EACH_IN (const Comparison, other, comparisons)
            outcome.wrong_orders += in_wrong_order(comparison, other);
    }
    const guint *count = outcome.all.count;
    guint judged = comparisons->len - count[AGREEMENT_UNSURE];
    outcome.percent_close = judged ? 100.0 * count[AGREEMENT_CLOSE] / judged : 0;
    outcome.enough =
        !whole || (outcome.functions.sharp >= LEAST_FUNCTIONS && outcome.atomics.sharp >= LEAST_ATOMICS);
    outcome.passed = outcome.enough && outcome.percent_close >= PERCENT_TO_AGREE && !count[AGREEMENT_FAR_OFF] &&
                     !count[AGREEMENT_LACKING] && !outcome.wrong_orders;
    return outcome;
}
