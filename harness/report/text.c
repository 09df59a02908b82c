#include "report/text.h"

#include <math.h>
#include <string.h>

enum { NAME_LENGTH = 120 };

char *figure_text(double value) {
    /* What rounds up to a power of ten gets that power's digits. */
    double size = 1.0005 * fabs(value);
    if (!isfinite(value))
        return g_strdup("");
    return g_strdup_printf("%.*f",
                           size >= 1000 || size == 0 ? 0
                           : size >= 10              ? 1
                           : size >= 1               ? 2
                                                     : MIN(2 - (int)floor(log10(size)), 12),
                           value);
}

static char *printable(const char *text, bool keep_layout) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *plain = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool kept = g_unichar_isprint(letter) || (keep_layout && (letter == '\n' || letter == '\t'));
        g_string_append_unichar(plain, kept ? letter : ' ');
    }
    return g_string_free(plain, FALSE);
}

char *plain_text(const char *text) { return printable(text, false); }

char *html_text(const char *text) {
    g_autofree char *plain = printable(text, true);
    return g_markup_escape_text(plain, -1);
}

char *markdown_text(const char *text) {
    g_autofree char *plain = g_strchug(plain_text(text));
    GString *escaped = g_string_new(NULL);
    const char *after_digits = plain + strspn(plain, G_CSET_DIGITS);
    for (const char *at = plain; *at; at++) {
        bool in_word = at > plain && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        bool opens_list = at == after_digits && strchr("+-.)", *at) && !g_ascii_isalnum(at[1]);
        if (strchr("\\`*[]<>|&~#$", *at) || (*at == '_' && !in_word) || opens_list)
            g_string_append_c(escaped, '\\');
        g_string_append_c(escaped, *at);
        /* GitHub makes links and mentions out of escaped text too, but not across a space of no width. */
        if (*at == '@' || g_str_has_prefix(at, "://") || g_str_has_prefix(at, "ww."))
            g_string_append(escaped, "&#8203;");
    }
    return g_string_free(escaped, FALSE);
}

GHashTable *names_new(void) { return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL); }

const char *unique_name(GHashTable *taken, const char *text) {
    g_autoptr(GString) stem = g_string_new(NULL);
    for (bool gap = false; *text && stem->len < NAME_LENGTH; text++) {
        bool kept = g_ascii_isalnum(*text) || *text == '_';
        if (kept)
            list_append(stem, gap ? "-" : "", "%c", g_ascii_tolower(*text));
        gap = !kept;
    }
    g_string_append(stem, stem->len ? "" : "x");
    /* A name's value counts its uses as a stem, so that the search for a free number starts there. */
    guint uses = GPOINTER_TO_UINT(g_hash_table_lookup(taken, stem->str));
    char *name = g_strdup(stem->str);
    while (g_hash_table_contains(taken, name)) {
        g_free(name);
        name = g_strdup_printf("%s-%u", stem->str, ++uses);
    }
    g_hash_table_insert(taken, name, GUINT_TO_POINTER(1));
    g_hash_table_insert(taken, g_strdup(stem->str), GUINT_TO_POINTER(MAX(uses, 1)));
    return name;
}
