#include "report/break_even.h"

#include <math.h>

/* Contended figures move by up to a fifth between runs. */
static const double PAYS = 1.25;

static double rate_of(const cJSON *result) {
    return result_is_ok(result) ? json_number(result, "ops_per_second") : NAN;
}

/* Moves `at` along a sorted series, up to that many addresses. */
static double rate_at(const GPtrArray *series, guint *at, double addresses) {
    while (*at + 1 < series->len && !(result_param_number(series->pdata[*at], "addresses") >= addresses))
        ++*at;
    return result_param_number(series->pdata[*at], "addresses") == addresses ? rate_of(series->pdata[*at])
                                                                             : NAN;
}

static char *verdict_on(const GPtrArray *remedy, const GPtrArray *plain) {
    double best = 0, best_at = 0, last_paying = 0, stops_at = 0;
    guint compared = 0, at = 0;
    bool capped = false;
    EACH (const cJSON, result, remedy) {
        double addresses = result_param_number(result, "addresses"),
               gain = rate_of(result) / rate_at(plain, &at, addresses);
        compared += isnan(gain) ? 0 : 1;
        capped = g_str_equal(json_text(result, "status"), "skipped");
        if (gain > best) {
            best = gain;
            best_at = addresses;
        }
        if (gain >= PAYS) {
            last_paying = addresses;
            stops_at = 0;
        } else if (gain < PAYS && stops_at == 0) {
            stops_at = addresses;
        }
    }
    g_autofree char *factor = figure_text(best);
    if (compared < 2)
        return NULL;
    if (best < PAYS)
        return g_strdup("pays at no address count");
    if (stops_at == 0)
        return g_strdup_printf("gains %sx at addresses=%.0f, and still pays at %.0f, %s", factor, best_at,
                               last_paying,
                               capped ? "beyond which it cannot be used" : "the most that were tried");
    return g_strdup_printf("gains %sx at addresses=%.0f, pays up to %.0f, and stops paying at %.0f", factor,
                           best_at, last_paying, stops_at);
}

void note_break_evens(Table *table, const Section *section) {
    static const char *const except[] = {"addresses", NULL};
    g_autoptr(GPtrArray) sweeps =
        section_varies(section, "addresses")
            ? results_grouped(section, section->results, LABEL_POINT | LABEL_BUILDS, except)
            : g_ptr_array_new();
    EACH (const GPtrArray, sweep, sweeps) {
        g_autoptr(GPtrArray) variants = results_grouped(section, sweep, LABEL_VARIANT, NULL);
        GPtrArray *plain = variants->pdata[0];
        results_sort(plain, "addresses");
        for (guint i = 1; i < variants->len; i++) {
            GPtrArray *remedy = variants->pdata[i];
            results_sort(remedy, "addresses");
            g_autofree char *verdict = verdict_on(remedy, plain),
                            *label = result_label(section, remedy->pdata[0], LABEL_ALL, except);
            if (verdict)
                table_note(table, "against %s, %s %s", json_text(plain->pdata[0], "variant"), label, verdict);
        }
    }
}
