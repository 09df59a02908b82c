/* Values for threads to contend with. A lost update shows only if the order of the operations does not matter,
 * and if each changes the cell. Random values do that for a sum, but a maximum needs rising ones, and an OR new
 * bits. */
#pragma once

#include "kinds/atomic/serial.h"

typedef enum {
    RECIPE_SPREAD,
    RECIPE_SENTINEL, /* the same, on cells that hold the Serial's sentinel, as an empty slot does */
    RECIPE_SMALL,
    RECIPE_RISING,
    RECIPE_FALLING,
    RECIPE_SETTING,
    RECIPE_CLEARING,
    RECIPE_TIMED,
    RECIPE_ONE_VALUE,
    RECIPES,
    RECIPE_HOSTILE /* for the values that are returned alone */
} Recipe;

/* A chain takes its initial value, and all those that it applies, from one column. */
enum { RECIPE_COLUMNS = 8 };
static inline guint recipe_row(guint chain, guint step) {
    return step * RECIPE_COLUMNS + chain % RECIPE_COLUMNS;
}

/* The most operations on a cell, up to `wanted`, whose floats can have fractions and still sum exactly. */
guint recipe_depth(const Operation *operation, guint wanted);

/* Rows for so many steps, of which a cell is to meet at most `depth`. NULL if their sum could round, and the
 * variant may regroup it. */
GByteArray *recipe_rows(const Serial *serial, Recipe recipe, guint steps, guint depth);

typedef struct {
    bool commutes;   /* no order of a few operations was seen to matter */
    double activity; /* the share of chains in which the last operation changed the cell */
} RecipeFit;

RecipeFit recipe_fit(const Serial *serial, Recipe recipe);
