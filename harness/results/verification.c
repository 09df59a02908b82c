#include "results/verification.h"

#include <float.h>
#include <math.h>

static void put_mismatch(cJSON *verification, const char *key, const Mismatch *mismatch) {
    cJSON *object = mismatch->found ? cJSON_AddObjectToObject(verification, key) : NULL;
    if (!object)
        return;
    json_put_text(object, "how", mismatch->how);
    json_put_text(object, "input", mismatch->input);
    json_put_text(object, "got", mismatch->got);
    json_put_text(object, "expected", mismatch->expected);
}

static void put_count(cJSON *object, const char *key, guint64 count, bool meaningful) {
    if (meaningful)
        cJSON_AddNumberToObject(object, key, (double)count);
}

static void put_out_of_range(cJSON *verification, const Case *c) {
    const Signature *signature = &c->variant->subject.signature;
    gsize in = row_size(&signature->types), count = c->variant->out_of_range->len / in;
    cJSON *list = count ? cJSON_AddArrayToObject(verification, "outside_domain") : NULL;
    for (gsize i = 0; i < count; i++) {
        g_autofree char *input = row_format(signature, c->variant->out_of_range->data + i * in),
                        *got = value_format(&signature->types.result,
                                            c->verdict->out_of_range + i * result_size(&signature->types));
        cJSON *entry = cJSON_CreateObject();
        json_put_text(entry, "input", input);
        json_put_text(entry, "result", got);
        cJSON_AddItemToArray(list, entry);
    }
}

/* A count of steps is whole, and keeps all its digits. */
static void put_peak(cJSON *region, const char *key, const Peak *peak, const Signature *signature) {
    g_autofree char *at = g_strconcat(key, "_at", NULL), *input = row_format(signature, peak->row);
    cJSON_AddItemToObject(region, key,
                          peak->error == floor(peak->error) && peak->error < 0x1p32
                              ? cJSON_CreateNumber(peak->error)
                              : json_figure(peak->error));
    json_put_text(region, at, peak->error > 0 ? input : NULL);
}

static void put_profile(cJSON *profile, const Accuracy *accuracy, const Signature *signature) {
    guint first = 0, end = WM_BINADES - 1;
    while (first < end && isnan(accuracy->binade[first].ulps))
        first++;
    while (end > first && isnan(accuracy->binade[end - 1].ulps))
        end--;
    json_put_text(profile, "operand", signature->name[0]);
    cJSON_AddNumberToObject(profile, "first_exponent", (int)first - (FLT_MAX_EXP - 1));
    cJSON *ulps = cJSON_AddArrayToObject(profile, "max_error_ulps"),
          *absolute = cJSON_AddArrayToObject(profile, "max_error_absolute");
    for (guint i = first; i < end; i++) {
        bool known = !isnan(accuracy->binade[i].ulps);
        cJSON_AddItemToArray(ulps, known ? cJSON_CreateNumber(accuracy->binade[i].ulps) : cJSON_CreateNull());
        cJSON_AddItemToArray(absolute, known ? json_figure(accuracy->binade[i].absolute) : cJSON_CreateNull());
    }
}

static const char *verdict_name(const Verdict *verdict) {
    const Errors *all = &verdict->accuracy.region[WM_EVERYWHERE];
    if (verdict->accuracy.share > 1)
        return "over_bound";
    if (all->ulps.error == 0 && !all->non_finite)
        return "exact";
    return verdict->accuracy.region[WM_WHERE_BOUNDED].ulps.found ? "within_bound" : "no_bound";
}

static void put_accuracy(cJSON *object, const Case *c) {
    static const char *const names[WM_REGIONS] = {"everywhere", "where_bounded", "where_timed"};
    const Accuracy *accuracy = &c->verdict->accuracy;
    const Signature *signature = &c->variant->subject.signature;
    bool bounded = accuracy->region[WM_WHERE_BOUNDED].ulps.found;
    json_put_text(object, "verdict", verdict_name(c->verdict));
    json_put_text(object, "bound", c->variant->bound);
    json_put_figure(object, "bound_share", bounded ? accuracy->share : NAN);
    put_count(object, "inputs_over_bound", MAX(c->verdict->swept_mismatches, accuracy->share > 1), bounded);
    for (WmRegion i = 0; i < WM_REGIONS; i++) {
        const Errors *errors = &accuracy->region[i];
        if (!errors->ulps.found)
            continue;
        cJSON *region = cJSON_AddObjectToObject(object, names[i]);
        put_peak(region, "max_error_ulps", &errors->ulps, signature);
        put_peak(region, "max_error_absolute", &errors->absolute, signature);
        put_count(region, "non_finite_mismatches", errors->non_finite, true);
    }
    put_profile(cJSON_AddObjectToObject(object, "profile"), accuracy, signature);
}

void verification_put(cJSON *result, const Case *c) {
    const Verdict *verdict = c->verdict;
    const Subject *subject = &c->variant->subject;
    cJSON *verification = cJSON_AddObjectToObject(result, "verification");
    g_autofree char *domain = domain_format(&subject->domain, &subject->signature);
    bool own_judge = subject->has_gpu_reference || subject->approximate;
    json_put_text(verification, "swept_against", verdict->swept && own_judge ? "gpu_reference" : NULL);
    json_put_text(verification, "against",
                  c->variant->reference ? "cpu"
                  : c->compared_with    ? "first"
                                        : "nothing");
    json_put_text(verification, "first_variant",
                  c->compared_with && (!c->variant->reference || (verdict->swept && !own_judge))
                      ? c->compared_with->variant->label
                      : NULL);
    json_put_text(verification, "domain", domain);
    if (c->variant->narrower)
        cJSON_AddTrueToObject(verification, "narrower_domain");
    put_count(verification, "inputs", verdict->inputs, verdict->inputs);
    put_count(verification, "mismatches", verdict->mismatches, verdict->inputs);
    put_count(verification, "vectors", c->variant->vector_results->len / result_size(&subject->signature.types),
              c->variant->vector_results->len);
    put_count(verification, "swept_inputs", verdict->swept, verdict->swept);
    put_count(verification, "swept_mismatches", verdict->swept_mismatches, verdict->swept);
    put_count(verification, "contended_operations", verdict->contended, verdict->contended);
    cJSON_AddBoolToObject(verification, "whole_domain", verdict->whole_domain);
    json_put_figure(verification, "tolerance_ulps",
                    subject->tolerance.ulps > 0 ? subject->tolerance.ulps : NAN);
    json_put_figure(verification, "tolerance_absolute",
                    subject->tolerance.absolute > 0 ? subject->tolerance.absolute : NAN);
    json_put_figure(verification, "tolerance_relative",
                    subject->tolerance.relative > 0 ? subject->tolerance.relative : NAN);
    json_put_figure(verification, "max_error_ulps", verdict->max_ulps > 0 ? verdict->max_ulps : NAN);
    put_mismatch(verification, "mismatch", verdict->mismatch.found ? &verdict->mismatch : &verdict->over_bound);
    put_mismatch(verification, "literal_difference", &verdict->literal);
    put_out_of_range(verification, c);
    if (subject->approximate)
        put_accuracy(cJSON_AddObjectToObject(result, "accuracy"), c);
}
