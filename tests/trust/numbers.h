/* Other values and other spellings for a literal. Each result has the literal's own suffix. */
#pragma once

#include "types.h"

guint64 integer_value(const char *literal);

/* In the literal's base, or in the other one of 10 and 16. */
char *integer_like(const char *literal, guint64 value, bool other_base);

/* The float or double whose bits, as an integer, are `step` more. */
char *real_stepped(const char *literal, Scalar scalar, gint64 step);

char *real_in_hex(const char *literal, Scalar scalar);
