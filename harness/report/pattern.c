#include "report/pattern.h"

#include "report/text.h"

#include <string.h>

static bool check_pattern(const char *pattern, const GPtrArray *files, GError **error) {
    g_autoptr(GPtrArray) known = texts_new();
    EACH (const ResultFile, file, files)
        EACH (const Result, result, file->results) {
            if (pattern_matches(pattern, result->benchmark))
                return true;
            char *name = plain_text(result->benchmark);
            g_ptr_array_add(known, g_strndup(name, strcspn(name, "/")));
            g_ptr_array_add(known, name);
        }
    return fail_unknown(error, "file or benchmark", pattern, known);
}

static bool is_wanted(const GPtrArray *patterns, const Result *result) {
    EACH (const char, pattern, patterns)
        if (pattern_matches(pattern, result->benchmark))
            return true;
    return patterns->len == 0;
}

bool patterns_apply(const GPtrArray *patterns, const GPtrArray *files, GError **error) {
    EACH (const char, pattern, patterns)
        if (!check_pattern(pattern, files, error))
            return false;
    EACH (ResultFile, file, files)
        for (guint i = file->results->len; i-- > 0;)
            if (!is_wanted(patterns, file->results->pdata[i]))
                g_ptr_array_remove_index(file->results, i);
    return true;
}
