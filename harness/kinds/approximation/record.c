/* Turns an AccuracyReport into the accuracy of a result. */
#include "kinds/approximation/approximation.h"

#include <float.h>
#include <math.h>

static void record_worst(double *error, const char **at, const WorstError *worst, const Signature *signature) {
    *error = worst->error;
    text_take(at, worst->error > 0 ? row_format(signature, worst->row) : NULL);
}

static void record_errors(ErrorsRecord *record, const RegionErrors *errors, const Signature *signature) {
    if (!errors->ulps.found)
        return;
    record->present = true;
    record_worst(&record->max_error_ulps, &record->max_error_ulps_at, &errors->ulps, signature);
    record_worst(&record->max_error_absolute, &record->max_error_absolute_at, &errors->absolute, signature);
    record->non_finite_mismatches = (double)errors->non_finite;
}

static void record_profile(ProfileRecord *profile, const Accuracy *accuracy, const Signature *signature) {
    guint first = 0, end = WM_BINADES - 1;
    while (first < end && isnan(accuracy->binade[first].ulps))
        first++;
    while (end > first && isnan(accuracy->binade[end - 1].ulps))
        end--;
    profile->present = true;
    text_set(&profile->operand, signature->name[0]);
    profile->first_exponent = (int)first - (FLT_MAX_EXP - 1);
    for (guint i = first; i < end; i++) {
        g_array_append_val(profile->max_error_ulps, accuracy->binade[i].ulps);
        g_array_append_val(profile->max_error_absolute, accuracy->binade[i].absolute);
    }
}

static AccuracyVerdict verdict_on(const Accuracy *accuracy) {
    const RegionErrors *all = &accuracy->region[WM_EVERYWHERE];
    if (accuracy->share > 1)
        return ACCURACY_OVER_BOUND;
    if (all->ulps.error == 0 && !all->non_finite)
        return ACCURACY_EXACT;
    return accuracy->region[WM_WHERE_BOUNDED].ulps.found ? ACCURACY_WITHIN_BOUND : ACCURACY_NO_BOUND;
}

void record_accuracy(Result *result, const CaseRecords *records) {
    const AccuracyReport *report = (const AccuracyReport *)report_of(records);
    const Accuracy *accuracy = &report->accuracy;
    const Signature *signature = &operation_of(records->c)->signature;
    AccuracyRecord *record = &result->accuracy;
    record->present = true;
    record->verdict = verdict_on(accuracy);
    text_set(&record->bound, approximate_variant(records->c)->bound);
    if (accuracy->region[WM_WHERE_BOUNDED].ulps.found) {
        record->bound_share = accuracy->share;
        record->inputs_over_bound = (double)MAX(report->function.check.swept.mismatches, accuracy->share > 1);
    }
    record_errors(&record->everywhere, &accuracy->region[WM_EVERYWHERE], signature);
    record_errors(&record->where_bounded, &accuracy->region[WM_WHERE_BOUNDED], signature);
    record_errors(&record->where_timed, &accuracy->region[WM_WHERE_TIMED], signature);
    record_profile(&record->profile, accuracy, signature);
    if (!result->verification.mismatch.present)
        record_mismatch(&result->verification.mismatch, &report->over_bound);
}
