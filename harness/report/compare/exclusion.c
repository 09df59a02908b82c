#include "report/compare/exclusion.h"

#include <string.h>

enum { MOST_OPTIONS = 8 };

/* A variant may be an expression, whose stars and brackets are no wildcards, and which may hold colons. */
static bool excludes(const char *pattern, const Result *result) {
    g_autofree char *suffix = g_strconcat(":", result->variant, NULL);
    g_autofree char *benchmark = g_str_has_suffix(pattern, suffix)
                                     ? g_strndup(pattern, strlen(pattern) - strlen(suffix))
                                     : g_strdup(pattern);
    return g_str_equal(benchmark, result->benchmark) || pattern_matches(benchmark, result->benchmark);
}

guint exclusion_apply(ResultFile *file, const char *pattern) {
    guint before = file->results->len;
    for (guint i = before; i-- > 0;)
        if (excludes(pattern, file->results->pdata[i]))
            g_ptr_array_remove_index(file->results, i);
    return before - file->results->len;
}

char *exclusion_options(const GPtrArray *unwanted, const GPtrArray *pairs) {
    g_autoptr(GHashTable) still_run = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (const CasePair, pair, pairs)
        if (pair->after)
            g_hash_table_add(still_run, pair->benchmark);
    g_autoptr(GPtrArray) patterns = texts_new();
    EACH (const CasePair, pair, unwanted) {
        const char *variant = g_hash_table_contains(still_run, pair->benchmark) ? pair->before->variant : NULL;
        if (texts_place(patterns, g_strjoin(":", pair->benchmark, variant, NULL)) >= MOST_OPTIONS)
            return NULL;
    }
    GString *options = g_string_new(NULL);
    EACH (const char, pattern, patterns) {
        g_autofree char *quoted = g_shell_quote(pattern);
        list_append(options, " ", "--except %s", quoted);
    }
    return g_string_free(options, FALSE);
}
