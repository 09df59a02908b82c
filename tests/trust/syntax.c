#include "syntax.h"

#include "parser.h"

static void gather(Node *node, GPtrArray *nodes) {
    g_ptr_array_add(nodes, node);
    EACH (Node, inner, node->children)
        gather(inner, nodes);
}

Unit *unit_new(char *text) {
    Unit *unit = g_new0(Unit, 1);
    unit->text = text;
    unit->tokens = tokens_of(text);
    unit->roots = parse(unit->tokens);
    unit->nodes = g_ptr_array_new();
    EACH (Node, root, unit->roots)
        gather(root, unit->nodes);
    return unit;
}

void unit_free(Unit *unit) {
    g_ptr_array_unref(unit->nodes);
    g_ptr_array_unref(unit->roots);
    g_array_unref(unit->tokens);
    g_free(unit->text);
    g_free(unit);
}

char *unit_text(const Unit *unit, Span span) {
    return g_strndup(unit->text + span.first->start, span.last->end - span.first->start);
}

GPtrArray *unit_declaring(const Unit *unit, const char *name) {
    GPtrArray *found = g_ptr_array_new();
    EACH (Node, root, unit->roots) {
        bool declares = node_is(root, NODE_FUNCTION, name);
        EACH (const Node, inner, root->children)
            declares = declares || node_is(inner, NODE_VARIABLE, name);
        if (declares)
            g_ptr_array_add(found, root);
    }
    return found;
}

Node *child(const Node *node, int index) {
    guint at = index < 0 ? node->children->len - (guint)-index : (guint)index;
    return at < node->children->len ? node->children->pdata[at] : NULL;
}

const Node *ungrouped(const Node *node) { return node->kind == NODE_GROUP ? ungrouped(child(node, 0)) : node; }

const Node *root_of(const Node *node) { return node->parent ? root_of(node->parent) : node; }

bool node_is(const Node *node, NodeKind kind, const char *keys) {
    return node && node->kind == kind && token_is(node->key, keys);
}

bool node_holds(const Node *node, bool (*test)(const Node *)) {
    EACH (const Node, inner, node->children)
        if (node_holds(inner, test))
            return true;
    return test(node);
}

const char *statement_owner(const Node *statement) { return statement->key[2].text; }
