/* What a header holds, read once however many benchmarks include it. */
#pragma once

#include "base/base.h"

typedef struct {
    GStrv includes;
    char *digest;
    char *identity; /* its size and time, when it was read */
    char *unmarked; /* the text that follows its byte-order mark, if it has one */
} Header;

/* It lives as long as the process. One that cannot be read is empty. */
const Header *header_read(const char *path);

/* The name in each #include, whatever #if it is under; "" for one that is computed. */
GStrv includes_in(const char *text);
