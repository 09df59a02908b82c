/* Turns what the user named into sources. */
#pragma once

#include "compile/source.h"

/* Appends a Source for each .cu file and each catalog benchmark that a pattern matches; with no patterns, the
 * whole catalog. */
bool select_sources(char *const *patterns, char *const *include_folders, GPtrArray *sources, GError **error);

/* A benchmark whose variants are expressions in the arguments, which read like "float x, int n". */
Source *expression_source(const char *arguments, char *const *expressions, char *const *include_folders,
                          GError **error);
