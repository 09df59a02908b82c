/* Figures as text, and a stranger's text made harmless for each place that it goes. */
#pragma once

#include "base/texts.h"

/* Three or four significant digits, never an exponent; "" for NaN. */
char *figure_text(double value);

/* Valid UTF-8 with spaces for unprintable characters: text from a file cannot steer a terminal or a script. */
char *plain_text(const char *text);

char *markdown_text(const char *text);
char *html_text(const char *text); /* keeps line breaks and tabs */

/* Letters, digits, _ and single dashes, in lower case: fit for a file name or an anchor. It is not yet in
 * `taken`, a table from names_new that keeps it. */
const char *unique_name(GHashTable *taken, const char *text);
GHashTable *names_new(void);
