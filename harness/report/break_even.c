#include "report/break_even.h"

#include <math.h>

/* Contended figures move by up to a fifth between runs. */
static const double PAYS = 1.25;

static double speed_if_ok(const Result *result) { return result_is_ok(result) ? result_speed(result) : NAN; }

/* Moves `at` along a sorted series, up to that many addresses. */
static double speed_at(const GPtrArray *series, const char *param, guint *at, double addresses) {
    while (*at + 1 < series->len && !(result_param_number(series->pdata[*at], param) >= addresses))
        ++*at;
    return result_param_number(series->pdata[*at], param) == addresses ? speed_if_ok(series->pdata[*at]) : NAN;
}

static char *break_even_text(const GPtrArray *remedy, const GPtrArray *plain, const char *param) {
    double best = 0, best_at = 0, last_paying = 0, stops_at = 0;
    guint compared = 0, at = 0;
    bool capped = false;
    EACH (const Result, result, remedy) {
        double addresses = result_param_number(result, param),
               gain = speed_if_ok(result) / speed_at(plain, param, &at, addresses);
        compared += isnan(gain) ? 0 : 1;
        capped = result->status == STATUS_SKIPPED;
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
        return g_strdup_printf("gains %sx at %s=%.0f, and still pays at %.0f, %s", factor, param, best_at,
                               last_paying,
                               capped ? "beyond which it cannot be used" : "the most that were tried");
    return g_strdup_printf("gains %sx at %s=%.0f, pays up to %.0f, and stops paying at %.0f", factor, param,
                           best_at, last_paying, stops_at);
}

static void note_along(Table *table, const Section *section, const char *param) {
    const char *const except[] = {param, NULL};
    g_autoptr(GPtrArray) sweeps =
        results_grouped(section, section->results, LABEL_POINT | LABEL_BUILDS, except);
    EACH (const GPtrArray, sweep, sweeps) {
        g_autoptr(GPtrArray) variants = results_grouped(section, sweep, LABEL_VARIANT, NULL);
        GPtrArray *plain = variants->pdata[0];
        results_sort(plain, param);
        for (guint i = 1; i < variants->len; i++) {
            GPtrArray *remedy = variants->pdata[i];
            results_sort(remedy, param);
            g_autofree char *text = break_even_text(remedy, plain, param),
                            *label = result_label(section, remedy->pdata[0], LABEL_ALL, except);
            if (text)
                table_note(table, "against %s, %s %s", ((const Result *)plain->pdata[0])->variant, label, text);
        }
    }
}

void note_break_evens(Table *table, const Section *section) {
    EACH (const char, name, section->varying)
        if (section_param_spec(section, name)->spreads_contention)
            note_along(table, section, name);
}
