#include "types.h"

Node *variable_of(const Unit *unit, const Node *name) {
    Node *found = NULL;
    EACH (Node, node, unit->nodes) {
        if (node->kind != NODE_VARIABLE || node->key->text != name->key->text || node->key > name->key)
            continue;
        const Node *scope = node->parent->parent;
        if (!scope || scope->span.last >= name->key)
            found = node;
    }
    return found;
}

static Type declared(const Node *node) {
    Type type = {SCALAR_UNKNOWN, node->stars + node->dimensions};
    for (const Token *at = node->type.first; at <= node->type.last && !token_is(at, "<"); at++)
        type.scalar =
            matches(at->text, "^float[234]?$")    ? SCALAR_FLOAT
            : matches(at->text, "^double[234]?$") ? SCALAR_DOUBLE
            : token_is(at, "bool")                ? SCALAR_BOOL
            : matches(at->text, "^(u?(char|short|int)[234]?|long|unsigned|u?int\\d+_t|size_t|__int128)$")
                ? SCALAR_INTEGER
                : type.scalar;
    return type;
}

static Type of_number(const char *text) {
    if (!matches(text, matches(text, "^0[xX]") ? "[pP]" : "[.eE]"))
        return (Type){SCALAR_INTEGER};
    return (Type){matches(text, "[fF]$") ? SCALAR_FLOAT : SCALAR_DOUBLE};
}

static Type combined(Type a, Type b) {
    return (Type){a.scalar && b.scalar ? MAX(SCALAR_INTEGER, MAX(a.scalar, b.scalar)) : SCALAR_UNKNOWN,
                  MAX(a.depth, b.depth)};
}

static Type of_member(const Unit *unit, const Node *node) {
    Type object = type_of(unit, child(node, 0));
    if (object.scalar)
        return (Type){object.scalar};
    EACH (const Node, field, unit->nodes)
        if (node_is(field, NODE_VARIABLE, node->key->text) && root_of(field)->kind == NODE_STRUCT)
            return declared(field);
    return (Type){SCALAR_UNKNOWN, token_is(node->key, "base")}; /* of a wm::Table */
}

static Type of_call(const Unit *unit, const Node *node) {
    g_autoptr(GPtrArray) callees = unit_declaring(unit, node->key->text);
    if (callees->len == 1)
        return declared(callees->pdata[0]);
    if (token_is(node->key,
                 "sqrtf rsqrtf fabsf fminf fmaxf floorf __powf __saturatef __int_as_float __uint_as_float"))
        return (Type){SCALAR_FLOAT};
    if (token_is(node->key,
                 "__umulhi __umul64hi __popc __clz __clzll __ffs __ffsll __float_as_int __float_as_uint"))
        return (Type){SCALAR_INTEGER};
    if (token_is(node->key, "min max abs fabs"))
        return combined(type_of(unit, child(node, 1)), type_of(unit, child(node, -1)));
    return (Type){SCALAR_UNKNOWN};
}

static Type deeper(Type type, int by) { return (Type){type.scalar, MAX(type.depth + by, 0)}; }

static Type of_name(const Unit *unit, const Node *node) {
    const Node *variable = variable_of(unit, node);
    return variable ? declared(variable) : (Type){SCALAR_UNKNOWN};
}

Type type_of(const Unit *unit, const Node *node) {
    if (node_is(node, NODE_BINARY, "< <= > >= == != && ||") || node_is(node, NODE_UNARY, "!"))
        return (Type){SCALAR_BOOL};
    switch (node->kind) {
    case NODE_NAME: return of_name(unit, node);
    case NODE_NUMBER: return of_number(node->key->text);
    case NODE_GROUP: return type_of(unit, child(node, 0));
    case NODE_UNARY:
        return deeper(type_of(unit, child(node, 0)), token_is(node->key, "&") - token_is(node->key, "*"));
    case NODE_INDEX: return deeper(type_of(unit, child(node, 0)), -1);
    case NODE_BINARY:
    case NODE_CONDITIONAL: return combined(type_of(unit, child(node, -2)), type_of(unit, child(node, -1)));
    case NODE_CALL: return of_call(unit, node);
    case NODE_MEMBER: return of_member(unit, node);
    default: return node->type.first ? declared(node) : (Type){SCALAR_UNKNOWN};
    }
}

bool is_whole(const Unit *unit, const Node *node) {
    Type type = type_of(unit, node);
    return !type.depth && (type.scalar == SCALAR_INTEGER || type.scalar == SCALAR_BOOL);
}
