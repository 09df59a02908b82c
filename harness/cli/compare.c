/* The command compare. */
#include "cli/commands.h"
#include "report/compare/comparison.h"

#include <math.h>
#include <stdio.h>

static bool read_percent(const char *option, const char *text, double *factor, GError **error) {
    if (!text)
        return true;
    char *end = NULL;
    double percent = g_ascii_strtod(text, &end);
    if (end == text || (*end && !g_str_equal(end, "%")) || !isfinite(percent) || percent < 0)
        return FAIL(error, ERROR_INPUT, "--%s takes a percentage, such as 2.5, and not '%s'", option, text);
    *factor = 1 + percent / 100;
    return true;
}

static bool read_thresholds(const Options *options, Thresholds *thresholds, GError **error) {
    return read_percent("threshold", options->threshold, &thresholds->steady, error) &&
           read_percent("contended-threshold", options->contended_threshold, &thresholds->contended, error);
}

int command_compare(const Options *options, GError **error) {
    g_autoptr(GPtrArray) files = files_new(), paths = g_ptr_array_new();
    Thresholds thresholds = {0};
    Comparison comparison;
    if (!read_thresholds(options, &thresholds, error) || !files_read(options->operands, files, paths, error))
        return 0;
    if (files->len != 2)
        return FAIL(error, ERROR_INPUT, "usage: warpmark compare OLD.json NEW.json [PATTERN...]");
    if (!comparison_make(&comparison, files->pdata[0], files->pdata[1], &thresholds, options->all, error)) {
        g_prefix_error(error, "%s and %s: ", (char *)paths->pdata[0], (char *)paths->pdata[1]);
        return 0;
    }
    g_autoptr(Table) table = comparison.table;
    g_autofree char *text = options->markdown ? table_markdown(table) : table_text(table);
    if (options->markdown)
        printf("**%s**\n\n", table->heading);
    fputs(text, stdout);
    return comparison.regressed ? EXIT_WRONG : 0;
}
