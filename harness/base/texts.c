#include "base/texts.h"

void list_append(GString *list, const char *separator, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(g_string_append(list, list->len ? separator : ""), format, arguments);
    va_end(arguments);
}

GPtrArray *texts_new(void) { return g_ptr_array_new_with_free_func(g_free); }

guint texts_place(GPtrArray *texts, char *text) {
    guint index = texts->len;
    if (g_ptr_array_find_with_equal_func(texts, text, g_str_equal, &index))
        g_free(text);
    else
        g_ptr_array_add(texts, text);
    return index;
}

char *without_paths(const char *text) {
    g_autoptr(GRegex) folders = g_regex_new("(^|[\\s=,'\"(]|-I)(/[^\\s/*'\"]+)+/(?=\\S)", G_REGEX_RAW, 0, NULL);
    return g_regex_replace(folders, text, -1, 0, "\\1", 0, NULL);
}
