#include "report/findings.h"

#include "report/accuracy.h"
#include "report/winners.h"

#include <math.h>

static void finding_free(Finding *finding) {
    g_free(finding->text);
    g_free(finding);
}

GPtrArray *findings_new(void) { return g_ptr_array_new_with_free_func((GDestroyNotify)finding_free); }

void findings_add(GPtrArray *findings, Finding finding) {
    g_ptr_array_add(findings, g_memdup2(&finding, sizeof finding));
}

static int gravest_first(gconstpointer a, gconstpointer b) {
    const Finding *x = *(const Finding *const *)a, *y = *(const Finding *const *)b;
    return x->kind != y->kind ? (int)x->kind - (int)y->kind : (x->weight < y->weight) - (x->weight > y->weight);
}

void findings_sort(GPtrArray *findings) { g_ptr_array_sort(findings, gravest_first); }

/* Two results of one section, the first the faster. */
typedef struct {
    const cJSON *fast, *slow;
    double gain;
} Contrast;

static Contrast contrast_of(const cJSON *fast, const cJSON *slow) {
    return (Contrast){fast, slow, json_number(fast, PER_CLOCK.key) / json_number(slow, PER_CLOCK.key)};
}

/* The best against the first, which is the plain way to write it; or if the first is as good, against the
 * worst. */
static Contrast contrast_among(const GPtrArray *results) {
    g_autoptr(GPtrArray) ranked = contenders(results);
    if (ranked->len < 2)
        return (Contrast){0};
    const cJSON *first = NULL, *best = ranked->pdata[0];
    EACH (const cJSON, result, results)
        first = first || !can_win(result) ? first : result;
    return contrast_of(best, beats(best, first) ? first : ranked->pdata[ranked->len - 1]);
}

static Contrast widest_contrast(const Section *section, LabelParts alike) {
    g_autoptr(GPtrArray) groups = results_grouped(section, section->results, alike, NULL);
    Contrast widest = {0};
    EACH (const GPtrArray, group, groups) {
        Contrast contrast = contrast_among(group);
        widest = contrast.gain > widest.gain ? contrast : widest;
    }
    return widest;
}

static char *times_as_fast(Contrast contrast) {
    static const char *const words[] = {
        [EXACTLY] = "", [AT_LEAST] = "at least ", [AT_MOST] = "at most ", [ROUGHLY] = "about "};
    Bound bound =
        reading_ratio(reading_of(&PER_CLOCK, contrast.fast), reading_of(&PER_CLOCK, contrast.slow)).bound;
    if (result_steadiness(contrast.fast) != STEADY || result_steadiness(contrast.slow) != STEADY)
        bound = ROUGHLY;
    return g_strdup_printf("%s%.*f times as fast", words[bound], contrast.gain < 1.2 ? 2 : contrast.gain < 10,
                           contrast.gain);
}

/* Why it is faster, and what that costs. */
static void append_reasons(GString *text, Contrast contrast) {
    double fewer = round(10 * json_number(contrast.fast, INSTRUCTIONS.key)) / 10,
           more = round(10 * json_number(contrast.slow, INSTRUCTIONS.key)) / 10;
    const cJSON *verification = json_get(contrast.fast, "verification");
    g_autofree char *worse = error_text(error_ulps(contrast.fast, "where_timed")),
                    *better = error_text(error_ulps(contrast.slow, "where_timed"));
    if (!result_is_memory(contrast.fast) && fabs(fewer - more) > 0)
        g_string_append_printf(text, ": %.4g instruction%s against %.4g", fewer, fewer == 1 ? "" : "s", more);
    if (*worse && *better)
        g_string_append_printf(text, "; on the timed inputs it errs by up to %s ULP against %s", worse, better);
    if (json_is(verification, "narrower_domain"))
        g_string_append_printf(text, "; it holds only for %s", json_text(verification, "domain"));
    if (result_is_unchecked(contrast.fast) || result_is_unchecked(contrast.slow))
        g_string_append(text, " (not audited or counted)");
}

static char *variants_sentence(const Section *section, Contrast contrast) {
    g_autofree char *fast = result_label(section, contrast.fast, LABEL_VARIANT | LABEL_BUILDS, NULL),
                    *slow = result_label(section, contrast.slow, LABEL_VARIANT | LABEL_BUILDS, NULL),
                    *point = result_label(section, contrast.fast, LABEL_POINT, NULL),
                    *times = times_as_fast(contrast);
    GString *text = g_string_new(NULL);
    if (!beats(contrast.fast, contrast.slow)) {
        g_string_printf(text, "no variant's throughput is clearly above another's");
        return g_string_free(text, FALSE);
    }
    g_string_printf(text, "%s is %s as %s%s%s", fast, times, slow, *point ? " at " : "", point);
    append_reasons(text, contrast);
    return g_string_free(text, FALSE);
}

static char *points_sentence(const Section *section, Contrast contrast) {
    g_autofree char *variant = result_label(section, contrast.fast, LABEL_VARIANT | LABEL_BUILDS, NULL),
                    *fast = result_label(section, contrast.fast, LABEL_POINT, NULL),
                    *slow = result_label(section, contrast.slow, LABEL_POINT, NULL),
                    *times = times_as_fast(contrast);
    return g_strdup_printf("%s is %s at %s as at %s", variant, times, fast, slow);
}

static char *calibration_sentence(const Section *section) {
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

static Finding speed_finding(const Topic *topic, const Section *section) {
    if (section->calibration)
        return (Finding){FINDING_SPEED, 1, topic, calibration_sentence(section)};
    Contrast contrast = widest_contrast(section, LABEL_POINT);
    if (contrast.fast)
        return (Finding){FINDING_SPEED, contrast.gain, topic, variants_sentence(section, contrast)};
    /* With one variant it is the parameters that are compared, which is seldom a choice that the reader has. */
    contrast = widest_contrast(section, LABEL_VARIANT | LABEL_BUILDS);
    bool differs = contrast.fast && beats(contrast.fast, contrast.slow);
    return (Finding){FINDING_SPEED, 1 - 1 / contrast.gain, topic,
                     differs ? points_sentence(section, contrast) : NULL};
}

static Finding fault_finding(const Topic *topic, const Section *section) {
    const cJSON *first = NULL;
    guint count = 0;
    EACH (const cJSON, result, section->results)
        if (result_is_fault(result) ||
            g_str_equal(json_text(json_get(result, "accuracy"), "verdict"), "over_bound"))
            first = count++ ? first : result;
    if (!first)
        return (Finding){0};
    g_autofree char *label = result_label(section, first, LABEL_ALL, NULL),
                    *others = count > 1 ? g_strdup_printf(" (and %u more)", count - 1) : g_strdup("");
    const char *what = !result_is_fault(first)                            ? "is over its documented bound"
                       : g_str_equal(json_text(first, "status"), "wrong") ? "is wrong"
                                                                          : "failed";
    return (Finding){FINDING_FAULT, count, topic,
                     g_strdup_printf("%s %s%s: %s", label, what, others, json_text(first, "reason"))};
}

static bool add_for(GPtrArray *findings, const Collection *collection, const Series *series, Finding finding) {
    if (finding.text && collection->series->len > 1) {
        g_autofree char *bare = finding.text;
        finding.text = g_strdup_printf("on %s, %s", series->label, bare);
    }
    if (finding.text)
        findings_add(findings, finding);
    return finding.text != NULL;
}

GPtrArray *findings_of(const Collection *collection, const Topic *topic) {
    GPtrArray *findings = findings_new();
    const Section *base = topic->parts[collection->baseline->number];
    bool said = base && add_for(findings, collection, collection->baseline, speed_finding(topic, base));
    EACH (const Series, series, collection->series) {
        const Section *part = topic->parts[series->number];
        if (!part)
            continue;
        add_for(findings, collection, series, fault_finding(topic, part));
        said = said || add_for(findings, collection, series, speed_finding(topic, part));
    }
    add_winner_changes(findings, collection, topic);
    findings_sort(findings);
    return findings;
}
