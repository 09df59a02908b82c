#include "frozen.h"

#include "types.h"

bool is_ordering(const Node *node) { return node_is(node, NODE_BINARY, "< <= > >="); }

static void pin(const Unit *unit, Node *node);

static void pin_callees(const Unit *unit, const Node *call) {
    g_autoptr(GPtrArray) callees = unit_declaring(unit, call->key->text);
    EACH (Node, callee, callees)
        pin(unit, callee);
}

static void pin(const Unit *unit, Node *node) {
    if (node->frozen)
        return;
    node->frozen = true;
    /* What an array holds has no bearing on where it lies. */
    if ((node->kind == NODE_NAME || node->kind == NODE_MEMBER) && type_of(unit, node).depth)
        return;
    Node *variable = node->kind == NODE_NAME ? variable_of(unit, node) : NULL;
    if (variable)
        variable->steers = true;
    if (node->kind == NODE_CALL)
        pin_callees(unit, node);
    /* A retry ends whatever value it swaps in. */
    const Node *swapped_in = node_is(node, NODE_CALL, "atomicCAS") ? child(node, 3) : NULL;
    EACH (Node, inner, node->children)
        if (inner != swapped_in)
            pin(unit, inner);
}

/* The conditions under which a node runs; or only those that may be bounds checks. */
static void pin_guards(const Unit *unit, const Node *node, bool only_bounds) {
    for (; node->parent; node = node->parent) {
        Node *guard = child(node->parent, 0);
        bool branches = node->parent->kind == NODE_IF || node->parent->kind == NODE_CONDITIONAL;
        if (branches && guard != node && (!only_bounds || node_holds(guard, is_ordering)))
            pin(unit, guard);
    }
}

static void pin_address(const Unit *unit, Node *node) {
    pin(unit, node);
    if (node->kind != NODE_NUMBER)
        pin_guards(unit, node, true);
}

static void freeze_index(const Unit *unit, Node *subscript) {
    if (node_is(subscript, NODE_BINARY, "&") && child(subscript, 1)->kind == NODE_NUMBER)
        subscript->frozen = child(subscript, 1)->frozen = true;
    else
        pin_address(unit, subscript);
}

static void freeze_call(const Unit *unit, Node *call) {
    if (child(call, 0)->kind == NODE_MEMBER) { /* methods are not parsed */
        for (int i = 1; child(call, i); i++)
            if (is_whole(unit, child(call, i)))
                pin(unit, child(call, i));
    }
    if (g_str_has_suffix(call->key->text, "_sync")) {
        pin(unit, child(call, 1));
        pin_guards(unit, call, false);
    }
    g_autoptr(GPtrArray) callees = unit_declaring(unit, call->key->text);
    EACH (const Node, callee, callees)
        for (int i = 0; child(callee, i + 1) && child(call, i + 1); i++)
            if (child(child(callee, i), 0)->steers)
                pin(unit, child(call, i + 1));
}

static void freeze_assignment(const Unit *unit, Node *node) {
    const Node *target = child(node, 0);
    while (target->kind == NODE_MEMBER)
        target = child(target, 0);
    const Node *variable = target->kind == NODE_NAME ? variable_of(unit, target) : NULL;
    if (variable && (variable->steers || variable->stars)) {
        pin(unit, node);
        pin_guards(unit, node, false);
    }
}

static void freeze_loop(const Unit *unit, const Node *loop) {
    const Node *body = child(loop, token_is(loop->key, "do") ? 0 : -1);
    EACH (Node, part, loop->children)
        if (part != body)
            pin(unit, part);
}

static void freeze_node(const Unit *unit, Node *node) {
    if (node->kind == NODE_VARIABLE && (node->steers || node->stars)) {
        node->parent->frozen = true;
        pin(unit, node);
    } else if ((node->kind == NODE_BINARY || node->kind == NODE_CAST) && type_of(unit, node).depth) {
        pin_address(unit, node);
    } else if (node->kind == NODE_INDEX) {
        freeze_index(unit, child(node, 1));
    } else if (node->kind == NODE_CALL) {
        freeze_call(unit, node);
    } else if (node->kind == NODE_ASSIGNMENT) {
        freeze_assignment(unit, node);
    } else if (node->kind == NODE_LOOP) {
        freeze_loop(unit, node);
    } else if (node->kind == NODE_JUMP) {
        pin_guards(unit, node, false);
    }
}

static guint count_marks(const Unit *unit) {
    guint count = 0;
    EACH (const Node, node, unit->nodes)
        count += (guint)node->frozen + node->steers;
    return count;
}

void freeze(const Unit *unit) {
    guint before = 0;
    do {
        before = count_marks(unit);
        EACH (Node, node, unit->nodes)
            freeze_node(unit, node);
    } while (count_marks(unit) != before);
}
