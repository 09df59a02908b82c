#include "report.h"

#include "quantile.h"

static const struct {
    const char *column, *heading; /* those with a heading are shown one by one */
} AGREEMENTS[AGREEMENT_COUNT] = {[AGREEMENT_CLOSE] = {"agree"},
                                 [AGREEMENT_UNSURE] = {"unsure", "Bands too wide to judge by"},
                                 [AGREEMENT_OFF] = {"off", "Out by over 10%"},
                                 [AGREEMENT_FAR_OFF] = {"far off", "Out by 1.5 times or more"},
                                 [AGREEMENT_LACKING] = {"no figure", "Without a figure"}};

static void append_columns(GString *text) {
    g_string_append_printf(text, "  %-46s %10s %9s %9s %7s %7s  %s\n", "subject", "warpmark", "plain low",
                           "high", "ratio", "scatter", "unit");
}

static void append_line(GString *text, const Comparison *comparison) {
    g_autofree char *subject = g_strconcat(comparison->name, " ", comparison->variant, NULL),
                    *rate = g_strdup_printf("%s%.4g", comparison->rate_is_bound ? ">=" : "", comparison->rate);
    if (comparison->lacking)
        g_string_append_printf(text, "  %-46s %s\n", subject, comparison->lacking);
    else
        g_string_append_printf(text, "  %-46s %10s %9.4g %9.4g %6.2fx %6.1f%%  %s\n", subject, rate,
                               comparison->band.low, comparison->band.high, ratio_to_band(comparison),
                               100 * (comparison->scatter - 1), comparison->is_atomic ? "Gop/s" : "op/clk/SM");
}

static void append_those(GString *report, const GArray *comparisons, Agreement agreement) {
    g_string_append_printf(report, "%s\n\n", AGREEMENTS[agreement].heading);
    if (agreement != AGREEMENT_LACKING)
        append_columns(report);
    EACH_IN (const Comparison, comparison, comparisons)
        if (agreement_of(comparison) == agreement)
            append_line(report, comparison);
    g_string_append_c(report, '\n');
}

static void append_wrong_orders(GString *report, const GArray *comparisons) {
    g_string_append(report, "In the wrong order\n\n");
    EACH_IN (const Comparison, first, comparisons)
        EACH_IN (const Comparison, second, comparisons)
            if (in_wrong_order(first, second))
                g_string_append_printf(
                    report, "  %s: %s is at least %.2f times as fast as %s, and warpmark says %.2f\n",
                    first->name, first->variant, first->band.low / second->band.high, second->variant,
                    first->rate / second->rate);
    g_string_append_c(report, '\n');
}

static void append_widths(GString *report, const GArray *comparisons, bool of_atomics) {
    g_autoptr(GArray) widths = g_array_new(FALSE, FALSE, sizeof(double));
    EACH_IN (const Comparison, comparison, comparisons)
        if (comparison->is_atomic == of_atomics && comparison->band.low > 0)
            g_array_append_val(widths, ((double){100 * (comparison->band.high / comparison->band.low - 1)}));
    if (widths->len)
        g_string_append_printf(report, "  %.1f%%, %.1f%%, %.1f%%", quantile(widths, 0.5), quantile(widths, 0.9),
                               quantile(widths, 1));
}

static void append_counts(GString *report, const GArray *comparisons, const Outcome *outcome) {
    g_string_append_printf(report, "%-9s", "");
    for (Agreement agreement = 0; agreement < AGREEMENT_COUNT; agreement++)
        g_string_append_printf(report, "  %9s", AGREEMENTS[agreement].column);
    g_string_append(report, "  band's width: median, 90th percentile, widest\n");
    for (int of_atomics = 0; of_atomics < 2; of_atomics++) {
        const Tally *tally = of_atomics ? &outcome->atomics : &outcome->functions;
        g_string_append_printf(report, "%-9s", of_atomics ? "atomics" : "functions");
        for (Agreement agreement = 0; agreement < AGREEMENT_COUNT; agreement++)
            g_string_append_printf(report, "  %9u", tally->count[agreement]);
        append_widths(report, comparisons, of_atomics);
        g_string_append_c(report, '\n');
    }
}

void report_append(GString *report, const GArray *comparisons, const Outcome *outcome) {
    for (Agreement agreement = 0; agreement < AGREEMENT_COUNT; agreement++)
        if (AGREEMENTS[agreement].heading && outcome->all.count[agreement])
            append_those(report, comparisons, agreement);
    if (outcome->wrong_orders)
        append_wrong_orders(report, comparisons);
    append_counts(report, comparisons, outcome);
    g_string_append_printf(
        report, "\nA figure planted 1.5 times off is caught for %u of %u functions and %u of %u atomics%s\n",
        outcome->functions.sharp, outcome->functions.banded, outcome->atomics.sharp, outcome->atomics.banded,
        outcome->enough ? "" : ", which is too few");
    g_string_append_printf(
        report,
        "%s: %.1f%% agree within 10%%; %u out by 1.5 times; %u in the wrong order; %u without a figure\n",
        outcome->passed ? "PASS" : "FAIL", outcome->percent_close, outcome->all.count[AGREEMENT_FAR_OFF],
        outcome->wrong_orders, outcome->all.count[AGREEMENT_LACKING]);
}

char *report_table(const GArray *comparisons) {
    GString *table = g_string_new(NULL);
    append_columns(table);
    EACH_IN (const Comparison, comparison, comparisons)
        append_line(table, comparison);
    return g_string_free(table, FALSE);
}
