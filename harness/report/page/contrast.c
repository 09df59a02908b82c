#include "report/page/contrast.h"

#include "report/accuracy.h"
#include "report/page/winners.h"

#include <math.h>

static Contrast contrast_of(const cJSON *fast, const cJSON *slow) {
    return (Contrast){fast, slow, speed_of(fast) / speed_of(slow)};
}

/* The best against the first, which is the plain way to write it; or if the first is as good, against the
 * worst. One that holds on a narrower domain is no replacement, and so takes part only if that is asked for. */
static Contrast contrast_among(const GPtrArray *results, bool narrow_too) {
    g_autoptr(GPtrArray) entered = g_ptr_array_new();
    EACH (cJSON, result, results)
        if (can_win(result) && (narrow_too || !result_is_narrow(result)))
            g_ptr_array_add(entered, result);
    if (entered->len < 2)
        return (Contrast){0};
    g_autoptr(GPtrArray) ranked = contenders(entered);
    const cJSON *first = entered->pdata[0], *best = ranked->pdata[0];
    return contrast_of(best, beats(best, first) ? first : ranked->pdata[ranked->len - 1]);
}

Contrast widest_contrast(const Section *section, LabelParts alike, bool narrow_too) {
    g_autoptr(GPtrArray) groups = results_grouped(section, section->results, alike, NULL);
    Contrast widest = {0};
    EACH (const GPtrArray, group, groups) {
        Contrast contrast = contrast_among(group, narrow_too);
        widest = contrast.gain > widest.gain ? contrast : widest;
    }
    return widest;
}

static char *times_as_fast(Contrast contrast) {
    static const char *const words[] = {
        [EXACTLY] = "", [AT_LEAST] = "at least ", [AT_MOST] = "at most ", [ROUGHLY] = "about "};
    Bound bound =
        reading_ratio(reading_of(&PER_CLOCK, contrast.fast), reading_of(&PER_CLOCK, contrast.slow)).bound;
    if (result_steadiness(contrast.fast) != STEADY || result_steadiness(contrast.slow) != STEADY) {
        double second_digit = pow(10, floor(log10(contrast.gain)) - 1);
        contrast.gain = round(contrast.gain / second_digit) * second_digit;
        bound = ROUGHLY;
    }
    return g_strdup_printf("%s%.*f times as fast", words[bound], contrast.gain < 1.2 ? 2 : contrast.gain < 10,
                           contrast.gain);
}

static void append_errors(GString *text, Contrast contrast, const char *region, const char *where) {
    g_autofree char *own = error_text(error_ulps(contrast.fast, region)),
                    *other = error_text(error_ulps(contrast.slow, region));
    if (*own && *other)
        g_string_append_printf(text, "; error %s %s ULP against %s", where, own, other);
}

/* Why it is faster, and what that costs. */
static void append_reasons(GString *text, Contrast contrast) {
    double fewer = round(10 * json_number(contrast.fast, INSTRUCTIONS.key)) / 10,
           more = round(10 * json_number(contrast.slow, INSTRUCTIONS.key)) / 10;
    const cJSON *verification = json_get(contrast.fast, "verification");
    if (!result_is_memory(contrast.fast) && fabs(fewer - more) > 0)
        g_string_append_printf(text, ": %.4g instruction%s against %.4g", fewer, fewer == 1 ? "" : "s", more);
    append_errors(text, contrast, "where_timed", "on the timed inputs");
    append_errors(text, contrast, "everywhere", "anywhere");
    if (result_is_narrow(contrast.fast))
        g_string_append_printf(text, "; it holds only for %s", json_text(verification, "domain"));
    if (result_is_unchecked(contrast.fast) || result_is_unchecked(contrast.slow))
        g_string_append(text, " (not audited or counted)");
}

char *variants_sentence(const Section *section, Contrast contrast) {
    g_autofree char *fast = result_label(section, contrast.fast, LABEL_VARIANT | LABEL_BUILDS, NULL),
                    *slow = result_label(section, contrast.slow, LABEL_VARIANT | LABEL_BUILDS, NULL),
                    *point = result_label(section, contrast.fast, LABEL_POINT, NULL),
                    *times = times_as_fast(contrast);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s is %s as %s%s%s", fast, times, slow, *point ? " at " : "", point);
    append_reasons(text, contrast);
    if (!beats(contrast.fast, contrast.slow))
        g_string_append(text, ", but such figures can move as much between runs");
    return g_string_free(text, FALSE);
}

char *points_sentence(const Section *section, Contrast contrast) {
    g_autofree char *variant = result_label(section, contrast.fast, LABEL_VARIANT | LABEL_BUILDS, NULL),
                    *fast = result_label(section, contrast.fast, LABEL_POINT, NULL),
                    *slow = result_label(section, contrast.slow, LABEL_POINT, NULL),
                    *times = times_as_fast(contrast);
    return g_strdup_printf("%s is %s at %s as at %s", variant, times, fast, slow);
}

char *calibration_sentence(const Section *section) {
    double least = INFINITY, most = 0;
    guint count = 0;
    EACH (const cJSON, result, section->results)
        if (can_win(result) && result_has(result, &REACHED)) {
            least = fmin(least, reading_of(&REACHED, result).value);
            most = fmax(most, reading_of(&REACHED, result).value);
            count++;
        }
    return count < 2 ? NULL
                     : g_strdup_printf("%u cases reach from %.1f%% to %.1f%% of their documented rates", count,
                                       least, most);
}
