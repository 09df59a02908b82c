/* Lists of strings, and lists within one string. */
#pragma once

#include "base/base.h"

/* Appends, after the separator unless `list` is empty. */
void list_append(GString *list, const char *separator, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* An array that owns its strings. */
GPtrArray *texts_new(void);

/* Adds the text, which it takes over, unless an equal one is there. Returns its index. For short arrays. */
guint texts_place(GPtrArray *texts, char *text);

/* Cuts each absolute path down to its last name, for text that will be published. */
char *without_paths(const char *text);
