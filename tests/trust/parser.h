/* Recursive descent from tokens to the trees of syntax.h. */
#pragma once

#include "syntax.h"

/* The roots, which the array owns. They point into `tokens`. */
GPtrArray *parse(const GArray *tokens);
