#include "report/chart/script.h"

#include <math.h>
#include <string.h>

enum { LONGEST_COMMENT = 300 };

static double letter_width(gunichar letter, int font) {
    double ems = 0.64;
    if (letter > 0x7f)
        ems = g_unichar_iszerowidth(letter) ? 0 : g_unichar_iswide(letter) ? 1.25 : 0.95;
    else if (strchr(" ijl.,:;|'/\\IJ", (int)letter))
        ems = 0.34;
    else if (strchr("frt!-()[]", (int)letter))
        ems = 0.42;
    else if (strchr("mwMW@%", (int)letter))
        ems = 1;
    else if (strchr("+<=>#~^&", (int)letter))
        ems = 0.84;
    else if (g_ascii_isupper((char)letter))
        ems = 0.78;
    /* Hinting rounds each letter to whole pixels. */
    return ems * font * 96 / 72 + 0.2;
}

double text_width(const char *text, int font) {
    g_autofree char *plain = plain_text(text);
    double width = 0;
    for (const char *at = plain; *at; at = g_utf8_next_char(at))
        width += letter_width(g_utf8_get_char(at), font);
    return width;
}

double widest_of(const GPtrArray *texts, int font) {
    double widest = 0;
    EACH (const char, text, texts)
        widest = fmax(widest, text_width(text, font));
    return ceil(widest);
}

/* Where the first line ends: at a space, if there is one in its second half. */
static const char *line_end(const char *text, int font, double width) {
    const char *at = text, *space = NULL;
    for (double used = 0; *at; at = g_utf8_next_char(at)) {
        space = *at == ' ' && used > width / 2 ? at : space;
        used += letter_width(g_utf8_get_char(at), font);
        if (used > width && at > text)
            return space ? space : at;
    }
    return at;
}

static char *tail_of(const char *text, int font, double width) {
    const char *at = text + strlen(text);
    for (double used = text_width("…", font); at > text; at = g_utf8_prev_char(at))
        if ((used += letter_width(g_utf8_get_char(g_utf8_prev_char(at)), font)) > width)
            break;
    return g_strconcat("…", at, NULL);
}

guint text_wrap(GPtrArray *lines, const char *text, int font, double width, guint most) {
    g_autofree char *plain = plain_text(text);
    const char *rest = plain;
    for (guint count = 1;; count++) {
        const char *end = line_end(rest, font, width);
        g_ptr_array_add(lines, count == most && *end ? tail_of(rest, font, width)
                                                     : g_strndup(rest, (gsize)(end - rest)));
        rest = end + strspn(end, " ");
        if (!*rest || count == most)
            return count;
    }
}

/* gnuplot runs backquoted text as a command and expands @macros, even inside quotes. */
static void append_quoted(GString *script, const char *text) {
    g_autofree char *plain = plain_text(text);
    g_string_append_c(script, '"');
    for (const char *at = plain; *at; at++)
        if (strchr("\\\"`@", *at))
            g_string_append_printf(script, "\\%03o", *at);
        else
            g_string_append_c(script, *at);
    g_string_append(script, "\"\n");
}

void script_text(GString *script, const char *name, const char *text) {
    g_string_append_printf(script, "%s = ", name);
    append_quoted(script, text);
}

void script_number(GString *script, const char *name, double value) {
    g_string_append_printf(script, "%s = %.7g\n", name, value);
}

void script_texts(GString *script, const char *name, const GPtrArray *texts) {
    g_string_append_printf(script, "array %s[%u]\n", name, texts->len);
    for (guint i = 0; i < texts->len; i++) {
        g_string_append_printf(script, "%s[%u] = ", name, i + 1);
        append_quoted(script, texts->pdata[i]);
    }
}

void script_numbers(GString *script, const char *name, const GArray *numbers) {
    g_string_append_printf(script, "array %s[%u] = [", name, numbers->len);
    for (guint i = 0; i < numbers->len; i++)
        g_string_append_printf(script, "%s%.9g", i ? ", " : "", g_array_index(numbers, double, i));
    g_string_append(script, "]\n");
}

GArray *numbers_new(void) { return g_array_new(FALSE, FALSE, sizeof(double)); }

void numbers_add(GArray *numbers, double value) { g_array_append_val(numbers, value); }

void data_row(GString *data, const double *values, gsize count, const char *comment) {
    for (gsize i = 0; i < count; i++)
        if (isfinite(values[i]))
            g_string_append_printf(data, "%s%.9g", i ? "\t" : "", values[i]);
        else
            g_string_append(data, i ? "\tNaN" : "NaN");
    g_autofree char *head = g_strndup(comment, LONGEST_COMMENT), *plain = plain_text(head);
    g_string_append_printf(data, "%s%s\n", *plain ? "\t# " : "", plain);
}
