#include "equivalents.h"

#include "tokens.h"

#include <string.h>

/* The texts are interned. */
typedef struct {
    const char *pattern, *reason, *before, *after;
} Entry;

GPtrArray *equivalents_read(const char *tree, GError **error) {
    g_autofree char *path = g_build_filename(tree, "tests", "trust", "equivalent.txt", NULL),
                    *text = read_text(path, LARGEST_FILE, error);
    if (!text)
        return NULL;
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    Entry entry = {0};
    for (guint i = 0; lines[i]; i++) {
        char *line = g_strstrip(lines[i]), *colon = strstr(line, ": ");
        if (!*line || *line == '#')
            continue;
        if (g_str_has_prefix(line, "- ") && entry.pattern) {
            entry.before = g_intern_string(line + 2);
        } else if (g_str_has_prefix(line, "+ ") && entry.before) {
            entry.after = g_intern_string(line + 2);
            g_ptr_array_add(entries, g_memdup2(&entry, sizeof entry));
        } else if (colon && matches(line, "^(corpus|catalog)/")) {
            *colon = '\0';
            entry.pattern = g_intern_string(line);
            entry.reason = g_intern_string(colon + 2);
            entry.before = NULL;
        } else {
            return FAIL_NULL(error, ERROR_INPUT,
                             "%s:%u: a subject and its reason come first, then a - line, then + lines", path,
                             i + 1);
        }
    }
    return g_steal_pointer(&entries);
}

const char *equivalent_reason(const GPtrArray *equivalents, const cJSON *variant) {
    EACH (const Entry, entry, equivalents)
        if (g_str_equal(entry->after, json_text(variant, "after")) &&
            g_str_equal(entry->before, json_text(variant, "before")) &&
            g_pattern_match_simple(entry->pattern, json_text(variant, "subject")))
            return entry->reason;
    return NULL;
}
