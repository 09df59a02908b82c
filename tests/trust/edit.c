#include "edit.h"

#include <string.h>

static void edit_free(Edit *edit) {
    g_free(edit->text);
    g_free(edit);
}

GPtrArray *edits_new(void) { return g_ptr_array_new_with_free_func((GDestroyNotify)edit_free); }

/* In the arm of `op == Add ? a : b` that the parameter's value rules out. */
static bool is_dead(const Unit *unit, const Node *node) {
    const Node *choice = node->parent, *test = choice ? child(choice, 0) : NULL;
    if (!choice)
        return false;
    EACH (const Node, root, unit->roots)
        if (choice->kind == NODE_CONDITIONAL && node_is(test, NODE_BINARY, "==") &&
            node_is(root, NODE_STATEMENT, "WM_PARAM") && token_is(test->span.first, statement_owner(root)) &&
            node == child(choice, token_is(test->span.last, root->key[4].text) ? 2 : 1))
            return true;
    return is_dead(unit, choice);
}

void edits_find(const Subject *subject, const Rule *rules, bool are_mutations, GPtrArray *edits) {
    const Unit *unit = subject->origin->unit;
    EACH (const Node, node, unit->nodes)
        if (g_ptr_array_find(subject->parts, root_of(node), NULL) && !is_dead(unit, node))
            for (const Rule *rule = rules; rule->kind; rule++)
                rule->apply(&(Site){subject, unit, node, edits, rule->kind, are_mutations});
}

static Edit *add(const Site *site, Span span, char *text) {
    Edit *edit = g_new0(Edit, 1);
    *edit = (Edit){site->subject, root_of(site->node), site->kind, span.first->start, span.last->end,
                   NULL,          site->is_mutation};
    edit->text = text;
    g_ptr_array_add(site->edits, edit);
    return edit;
}

Edit *site_replace(const Site *site, Span span, const char *pattern, const Node *const *nodes) {
    GString *text = g_string_new(NULL);
    for (const char *at = pattern; *at; at++) {
        g_autofree char *piece =
            *at == '$' ? unit_text(site->unit, nodes[*++at - '0']->span) : g_strndup(at, 1);
        g_string_append(text, piece);
    }
    return add(site, span, g_string_free(text, FALSE));
}

Edit *site_respell(const Site *site, const Token *token, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return add(site, (Span){token, token}, text);
}

static const char *whole_text(const Edit *edit) { return edit->subject->origin->unit->text; }

char *edit_applied(const Edit *edit, guint start, guint end) {
    const char *text = whole_text(edit);
    if (edit->start < start || edit->end > end)
        return g_strndup(text + start, end - start);
    return g_strdup_printf("%.*s%s%.*s", (int)(edit->start - start), text + start, edit->text,
                           (int)(end - edit->end), text + edit->end);
}

static guint line_start(const char *text, guint at) {
    while (at > 0 && text[at - 1] != '\n')
        at--;
    return at;
}

static guint line_end(const char *text, guint at) { return at + (guint)strcspn(text + at, "\n"); }

static char *one_line(const char *text) { return g_strstrip(replaced(text, "(\\s|//.*)+", " ")); }

char *edit_line_before(const Edit *edit) {
    const char *text = whole_text(edit);
    guint start = line_start(text, edit->start), number = 1;
    g_autofree char *lines = g_strndup(text + start, line_end(text, edit->end) - start),
                    *line = one_line(lines);
    g_strstrip(lines);
    EACH (const Node, part, edit->subject->parts)
        for (guint at = part->span.first->start; at < MIN(part->span.last->end, start);
             at = line_end(text, at) + 1)
            number += g_str_has_prefix(text + at + strspn(text + at, " "), lines) ? 1 : 0;
    return number > 1 ? g_strdup_printf("%s (%u)", line, number) : g_steal_pointer(&line);
}

char *edit_line_after(const Edit *edit) {
    const char *text = whole_text(edit);
    g_autofree char *lines = edit_applied(edit, line_start(text, edit->start), line_end(text, edit->end));
    return one_line(lines);
}
