/* A benchmark file as trees, for the part of C++ in which such files are written. A declaration that goes
 * beyond that part is left out, and so is never changed. */
#pragma once

#include "tokens.h"

/* With each kind, its key token and its children. */
typedef enum {
    NODE_NAME,        /* the last word */
    NODE_NUMBER,      /* itself */
    NODE_STRING,      /* the first of a run */
    NODE_GROUP,       /* ( : the inside */
    NODE_LIST,        /* { : the items */
    NODE_UNARY,       /* the operator: its operand */
    NODE_BINARY,      /* the operator: both sides */
    NODE_ASSIGNMENT,  /* the operator, which may be ++ or --: the target, and the value if there is one */
    NODE_CONDITIONAL, /* ? : the condition and both arms */
    NODE_CALL,        /* the callee's name: the callee and the arguments */
    NODE_CAST,        /* its first token: the operands */
    NODE_MEMBER,      /* the member's name: the object */
    NODE_INDEX,       /* [ : the array and the subscript */
    NODE_VARIABLE,    /* its name: the initialiser, if there is one */
    NODE_DECLARATION, /* its first token: the variables */
    NODE_EXPRESSION,  /* its first token: the expression that is a whole statement */
    NODE_BLOCK,       /* { : the statements */
    NODE_IF,          /* if: the condition and one or two statements */
    NODE_LOOP,        /* for, while or do: the parts of its header and its body, as they are written */
    NODE_RETURN,      /* return: the value, if there is one */
    NODE_JUMP,        /* break or continue */
    NODE_ASM,         /* its first string */
    NODE_FUNCTION,    /* its name: a declaration for each parameter, and the body */
    NODE_STRUCT,      /* its name: the declarations of its fields */
    NODE_STATEMENT    /* a WM_ macro's name */
} NodeKind;

typedef struct {
    const Token *first, *last;
} Span;

typedef struct Node {
    NodeKind kind;
    const Token *key;
    Span span;
    Span type; /* of a cast, a declaration and its variables, or a function's result */
    int stars, dimensions;
    struct Node *parent;
    GPtrArray *children;
    bool frozen, steers; /* see frozen.h */
} Node;

typedef struct {
    char *text;
    GArray *tokens;
    GPtrArray *roots; /* without those that follow an #else, which serve older cards and compilers */
    GPtrArray *nodes; /* all that the roots hold, each before its children */
} Unit;

/* Takes over the text. */
Unit *unit_new(char *text);
void unit_free(Unit *unit);

char *unit_text(const Unit *unit, Span span);

/* The roots that declare a name. */
GPtrArray *unit_declaring(const Unit *unit, const char *name);

/* NULL if there is none. A negative index counts from the end. */
Node *child(const Node *node, int index);

const Node *ungrouped(const Node *node);
const Node *root_of(const Node *node);

/* Whether the node is of that kind, with one of those keys. */
bool node_is(const Node *node, NodeKind kind, const char *keys);

/* Whether the test holds for the node or for one within it. */
bool node_holds(const Node *node, bool (*test)(const Node *));

/* The first word in the brackets of a WM_ statement. */
const char *statement_owner(const Node *statement);
