#include "report/strength.h"

#include "report/reading.h"
#include "report/text.h"

#include <math.h>

static double inputs_on_gpu(const VerificationRecord *verification) {
    return fmax(verification->swept_inputs, 0) + fmax(verification->searched_inputs, 0);
}

/* Rounded down, so that it claims no more than was done. */
static char *count_text(double count) {
    int power = count < 1e5 ? 0 : (int)MIN(log10(count) / 3, 4);
    double scaled = count / pow(1000, power);
    return g_strdup_printf("%.*f%.*s", power && scaled < 10,
                           power && scaled < 10 ? floor(10 * scaled) / 10 : floor(scaled), power > 0,
                           &" kMGT"[power]);
}

char *checked_briefly(const Result *result) {
    const VerificationRecord *verification = &result->verification;
    const double inputs = fmax(inputs_on_gpu(verification), verification->inputs);
    const bool raced = verification->contended_operations > 0;
    g_autofree char *count = count_text(inputs);
    if (!verification->present || !result_is_ok(result))
        return g_strdup("");
    if (verification->against == AGAINST_NOTHING && verification->vectors > 0)
        return g_strdup_printf("%.0f vector%s%s", verification->vectors, verification->vectors > 1 ? "s" : "",
                               raced ? ", races" : "");
    if (verification->against == AGAINST_NOTHING || inputs == 0)
        return g_strdup(raced ? "races only" : "no: baseline");
    return g_strdup_printf("%s inputs%s", verification->whole_domain == STATED_TRUE ? "all" : count,
                           raced ? ", races" : "");
}

static const char *rival_name(const VerificationRecord *verification) {
    return verification->swept_against == AGAINST_OTHERS ? "another variant"
           : verification->swept_against == AGAINST_GPU_REFERENCE ||
                   verification->against == AGAINST_GPU_REFERENCE
               ? "a GPU reference"
           : *verification->first_variant ? verification->first_variant
                                          : "the first";
}

char *checked_against(const Result *result) {
    const VerificationRecord *verification = &result->verification;
    const Against against = verification->against;
    const char *all = verification->whole_domain == STATED_TRUE ? "all " : "";
    const double on_gpu = inputs_on_gpu(verification), inputs = verification->inputs;
    GString *text = g_string_new(NULL);
    const bool raced = verification->contended_operations > 0;
    if (against == AGAINST_NOTHING)
        g_string_assign(text, !isnan(verification->vectors) ? "its vectors"
                              : raced                       ? ""
                                                            : "nothing: it is the baseline");
    else if (against == AGAINST_CPU && inputs > 0)
        g_string_printf(text, "the CPU, on %s%.0f inputs", on_gpu == 0 || on_gpu == inputs ? all : "", inputs);
    else if (against == AGAINST_CPU)
        g_string_assign(text, "the CPU");
    if (on_gpu > 0 || against == AGAINST_FIRST || against == AGAINST_GPU_REFERENCE)
        list_append(text, "; ", "%s, on %s%.0f inputs", rival_name(verification), all,
                    on_gpu > 0 ? on_gpu : fmax(inputs, 0));
    if (raced)
        list_append(text, "; ", "itself, under contention");
    return g_string_free(text, FALSE);
}

void strength_note(Table *table, const char *label, const Result *result) {
    static const char *const causes[] = {
        [BY_CONTRACTION] = "a multiply and an add may be fused, and that contraction is all that parts it from",
        [BY_FLUSHING] =
            "the hardware flushes subnormals to zero in a float atomicAdd on global memory, which parts it from",
        [BY_REGROUPING] = "a sum that is gathered apart starts from 0, so the sign of a zero parts it from"};
    const VerificationRecord *verification = &result->verification;
    const MismatchRecord *shown = &verification->explained;
    const char *other = verification->against == AGAINST_CPU       ? "the CPU"
                        : verification->against == AGAINST_NOTHING ? "its vector"
                                                                   : rival_name(verification);
    if (verification->explained_by && result_is_ok(result))
        table_note(table, "%s: %s %s: at %s it gives %s, and %s gives %s", label,
                   causes[verification->explained_by], other, shown->input, shown->got, other, shown->expected);
    if (verification->domain_inputs > 0 && !status_is_fault(result->status))
        table_note(
            table,
            "%s: its sweep was cut short, at %.0f of %.0f inputs, spread evenly; --budget allows it longer",
            label, verification->swept_inputs, verification->domain_inputs);
}

static bool disagrees(const Result *result) {
    return result->verification.mismatch.present || result->status == STATUS_DIFFERS ||
           result->status == STATUS_WRONG;
}

static bool is_same(double a, double b) { return a == b || (isnan(a) && isnan(b)); }

char *why_same_code_disagrees(const Result *a, const Result *b) {
    const VerificationRecord *x = &a->verification, *y = &b->verification;
    const char *how = *x->mismatch.how ? x->mismatch.how : y->mismatch.how;
    if (!disagrees(a) && !disagrees(b) &&
        (x->explained_by == BY_CONTRACTION || y->explained_by == BY_CONTRACTION))
        return g_strdup("the compiler fused them alike in the timed loop, and apart in the check");
    if (disagrees(a) == disagrees(b))
        return disagrees(a) ? g_strdup("neither passes") : NULL;
    if (g_str_has_prefix(how, "with "))
        return g_strdup_printf("the fault shows only %s", how);
    if (!g_str_equal(x->domain, y->domain))
        return g_strdup("they were checked on different domains");
    if (!is_same(x->tolerance_ulps, y->tolerance_ulps) ||
        !is_same(x->tolerance_absolute, y->tolerance_absolute) ||
        !is_same(x->tolerance_relative, y->tolerance_relative) ||
        !g_str_equal(a->accuracy.bound, b->accuracy.bound))
        return g_strdup("they are held to different tolerances");
    return g_strdup(
        "what parts them lies outside the timed instructions: a result's type, a table's contents, an untimed step, a limit on addresses or a reference");
}
