/* Writes the assignments of a gnuplot script, in which any text stays text, and says how much room text takes.
 */
#pragma once

#include "report/text.h"

/* Sizes are in pixels, and fonts in points, as plots/style.gp has them. */
enum { FONT_SMALL = 9, FONT_BODY = 10, FONT_TITLE = 12, LINE = 18, MARGIN = 16 };

/* No less than it takes in DejaVu Sans, which is among the widest of the usual fonts. */
double text_width(const char *text, int font);
double widest_of(const GPtrArray *texts, int font);

/* Appends the text to `lines`, broken to fit the width. Past `most` lines, its middle gives way to an ellipsis,
 * since long labels tend to differ at their ends. Returns how many it added: at least one. */
guint text_wrap(GPtrArray *lines, const char *text, int font, double width, guint most);

void script_text(GString *script, const char *name, const char *text);
void script_number(GString *script, const char *name, double value);

/* gnuplot has no empty array, so these must not be empty. */
void script_texts(GString *script, const char *name, const GPtrArray *texts);
void script_numbers(GString *script, const char *name, const GArray *numbers);

GArray *numbers_new(void);
void numbers_add(GArray *numbers, double value);

/* A line of a data file, with what it is as a comment. */
void data_row(GString *data, const double *values, gsize count, const char *comment);
#define DATA_ROW(data, comment, ...)                                                                           \
    data_row(data, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double), comment)
