#include "numbers.h"

#include <stdlib.h>
#include <string.h>

guint64 integer_value(const char *literal) { return g_ascii_strtoull(literal, NULL, 0); }

char *integer_like(const char *literal, guint64 value, bool other_base) {
    const char *suffix = literal + strcspn(literal, "uUlL");
    return matches(literal, "^0[xX]") != other_base
               ? g_strdup_printf("0x%" G_GINT64_MODIFIER "x%s", value, suffix)
               : g_strdup_printf("%" G_GUINT64_FORMAT "%s", value, suffix);
}

/* The program never sets a locale, so the C library reads and writes C's own notation. */
char *real_stepped(const char *literal, Scalar scalar, gint64 step) {
    union {
        float real;
        guint32 bits;
    } narrow = {strtof(literal, NULL)};
    union {
        double real;
        guint64 bits;
    } wide = {strtod(literal, NULL)};
    narrow.bits += (guint32)step;
    wide.bits += (guint64)step;
    return scalar == SCALAR_FLOAT ? g_strdup_printf("%#.9gf", narrow.real)
                                  : g_strdup_printf("%#.17g", wide.real);
}

char *real_in_hex(const char *literal, Scalar scalar) {
    return scalar == SCALAR_FLOAT ? g_strdup_printf("%af", strtof(literal, NULL))
                                  : g_strdup_printf("%a", strtod(literal, NULL));
}
