#include "subject.h"

#include <string.h>

#define VARIANTS "WM_VARIANT WM_VARIANT_AS"
#define STEPS "WM_PREPARE WM_FINISH WM_BEGIN WM_FLUSH WM_COLLECT"
#define CLAIMS                                                                                                 \
    "WM_KNOWN_WRONG WM_EXACT_ON WM_WITHIN WM_BOUND WM_FLAGS WM_MISFOLDED WM_OWN_REFERENCE WM_OWN_VECTOR "      \
    "WM_SKIP_IF WM_MAX_ADDRESSES"

bool is_about(const Node *root, const char *variant) {
    return node_is(root, NODE_STATEMENT, VARIANTS " " STEPS " " CLAIMS) &&
           g_str_equal(statement_owner(root), variant);
}

bool is_free_name(const Token *token) {
    return token->kind == TOKEN_WORD && (token->start == 0 || !token_is(token - 1, ". -> ::"));
}

static bool is_name(const Node *node) { return node->kind == NODE_NAME; }

/* A constant that is worked out from others, or that sizes an array, belongs to the whole file. */
static bool can_be_copied(const Unit *unit, const Node *root, const char *name) {
    if (root->kind == NODE_FUNCTION)
        return true;
    EACH_IN (const Token, token, unit->tokens)
        if (token->text == name && token_is(token - 1, "["))
            return false;
    return token_is(root->key, "constexpr __constant__") && !node_holds(root, is_name);
}

static void reach(const Unit *unit, Span span, GPtrArray *parts) {
    for (const Token *at = span.first; at <= span.last; at++) {
        if (!is_free_name(at))
            continue;
        g_autoptr(GPtrArray) roots = unit_declaring(unit, at->text);
        EACH (Node, root, roots)
            if (root->key <= at && !g_ptr_array_find(parts, root, NULL) &&
                can_be_copied(unit, root, at->text)) {
                g_ptr_array_add(parts, root);
                reach(unit, root->span, parts);
            }
    }
}

/* The function is the last argument. */
static Span function_in(const Node *statement) {
    return (Span){statement->key + (token_is(statement->key, "WM_VARIANT") ? 2 : 4), statement->span.last};
}

static int by_place(gconstpointer a, gconstpointer b) {
    return (int)((*(const Node *const *)a)->key - (*(const Node *const *)b)->key);
}

static void subject_free(Subject *subject) {
    g_ptr_array_unref(subject->statements);
    g_ptr_array_unref(subject->parts);
    g_ptr_array_unref(subject->called);
    g_free(subject);
}

static Subject *subject_new(const Origin *origin, const Node *variant) {
    Subject *subject = g_new0(Subject, 1);
    *subject =
        (Subject){origin, statement_owner(variant), g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new()};
    reach(origin->unit, function_in(variant), subject->called);
    EACH (Node, root, origin->unit->roots) {
        if (!is_about(root, subject->variant))
            continue;
        g_ptr_array_add(subject->statements, root);
        if (token_is(root->key, VARIANTS " " STEPS))
            reach(origin->unit, function_in(root), subject->parts);
    }
    g_ptr_array_sort(subject->parts, by_place);
    return subject;
}

GPtrArray *subjects_of(const Origin *origin) {
    GPtrArray *subjects = g_ptr_array_new_with_free_func((GDestroyNotify)subject_free);
    EACH (const Node, root, origin->unit->roots)
        if (node_is(root, NODE_STATEMENT, VARIANTS) &&
            !g_ptr_array_find_with_equal_func(origin->left_out, statement_owner(root), g_str_equal, NULL))
            g_ptr_array_add(subjects, subject_new(origin, root));
    return subjects;
}

bool subject_shows_in_code(const Subject *subject, const Node *part) {
    EACH (const Node, other, subject->parts) {
        g_autofree char *text = unit_text(subject->origin->unit, other->span);
        if (matches(text, "__constant__|double|atomic"))
            return false;
    }
    return g_ptr_array_find(subject->called, part, NULL);
}
