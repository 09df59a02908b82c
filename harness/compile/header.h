/* What a header holds, read once however many benchmarks include it, and again when it changes. */
#pragma once

#include "base/base.h"

typedef struct {
    GStrv includes;
    char *digest;
    char *identity; /* its size and time, when it was read */
    char *unmarked; /* the text that follows its byte-order mark, if it has one */
} Header;

/* The path, through no link to a folder, of the file that an #include of `name` finds in `folder`; or NULL. It
 * lives as long as the process. */
const char *header_find(const char *folder, const char *name);

/* It is valid until the next call for that path. One that cannot be read is empty. */
const Header *header_read(const char *path);

/* The name in each #include, whatever #if it is under; "" for one that is computed. */
GStrv includes_in(const char *text);
