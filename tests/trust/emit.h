/* Writes a benchmark in which each edit is a further variant, with its own copy of the subject's parts. */
#pragma once

#include "edit.h"

/* Defined while edits are weeded. It has `list` instantiate the variants that are templates, and refuse code
 * that is undefined whatever its operands. */
#define PROBE_MACRO "TRUST_PROBE"

/* The name of the variant that has the edit at this index. */
char *emitted_name(const GPtrArray *edits, guint index);

/* The edit that is to be alone, or NULL. It has a file to itself, without the original and its reference. */
const Edit *lone_edit(const GPtrArray *edits);

/* `plain` is the text of plain.cuh. */
char *emit(const Origin *origin, const GPtrArray *edits, const char *plain);
