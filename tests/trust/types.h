/* What can be told of an expression's type from the declarations in its file. */
#pragma once

#include "syntax.h"

/* Arithmetic on two known scalars gives the later one. A vector type counts as its scalar. */
typedef enum { SCALAR_UNKNOWN, SCALAR_BOOL, SCALAR_INTEGER, SCALAR_FLOAT, SCALAR_DOUBLE } Scalar;

typedef struct {
    Scalar scalar;
    int depth; /* of pointers and arrays */
} Type;

Type type_of(const Unit *unit, const Node *node);

bool is_whole(const Unit *unit, const Node *node);

/* The variable that a name stands for, or NULL. */
Node *variable_of(const Unit *unit, const Node *name);
