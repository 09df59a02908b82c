/* Compiler and disassembler output on disk, under $XDG_CACHE_HOME/warpmark. An entry that is damaged is a
 * miss, and one that cannot be written is dropped. */
#pragma once

#include "base/base.h"

/* A key from everything that shapes an output. */
char *cache_key(const char *const *parts);

GBytes *cache_read(const char *key);
void cache_write(const char *key, GBytes *bytes);

bool cache_limit(gint64 *megabytes, GError **error);

/* If anything was written, deletes the entries that were used longest ago until the rest fit the limit. */
void cache_trim(void);
