/* What the two programs of `make trust` share of their command lines and their ends. */
#pragma once

#include "base/base.h"

/* Reads the options, and leaves the other words in `argv`. `flags` gets those that follow "--". */
bool command_parse(int argc, char **argv, const char *usage, const GOptionEntry *entries, char ***flags,
                   GError **error);

/* Prints the report, or the error if there is none. Returns the exit status. */
int command_end(const char *program, const char *report, bool passed, const GError *error);
