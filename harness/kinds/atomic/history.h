/* Decides whether concurrent operations on one cell could have happened one after another. */
#pragma once

#include "base/base.h"

/* An operation found `before` in the cell, and so must have left `after`. */
typedef struct {
    guint64 before, after;
} Step;

bool history_is_serial(const Step *steps, gsize count, guint64 initial, guint64 final);
