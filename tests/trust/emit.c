#include "emit.h"

#include <string.h>

/* The front end's warnings of a division by zero, an overflow, and a shift that is negative or too long. */
static const char STRICTNESS[] =
    "\n#ifdef " PROBE_MACRO "\n#pragma nv_diag_error 39, 179, 61, 62, 63\n#endif\n";

char *emitted_name(const GPtrArray *edits, guint index) {
    const Edit *edit = edits->pdata[index];
    return g_strdup_printf("%s_%c%u", edit->subject->variant, edit->is_mutation ? 'm' : 'r', index + 1);
}

const Edit *lone_edit(const GPtrArray *edits) {
    return edits->len == 1 && ((const Edit *)edits->pdata[0])->alone ? edits->pdata[0] : NULL;
}

static bool is_dropped(const Origin *origin, const Node *root, const Edit *lone) {
    EACH (const char, variant, origin->left_out)
        if (is_about(root, variant))
            return true;
    return lone && (is_about(root, lone->subject->variant) || node_is(root, NODE_STATEMENT, "WM_REFERENCE"));
}

static void append_origin(GString *file, const Origin *origin, const Edit *lone) {
    const char *text = origin->unit->text;
    guint done = 0;
    EACH (const Node, root, origin->unit->roots)
        if (is_dropped(origin, root, lone)) {
            g_string_append_len(file, text + done, root->span.first->start - done);
            done = root->span.last->end;
        }
    g_string_append(file, text + done);
}

static bool names_a_part(const Subject *subject, const Token *token) {
    g_autoptr(GPtrArray) roots = unit_declaring(subject->origin->unit, token->text);
    return is_free_name(token) && roots->len && g_ptr_array_find(subject->parts, roots->pdata[0], NULL);
}

/* The parts get a suffix. In a namespace they would be ambiguous, by argument-dependent lookup. */
static char *renamed(const Edit *edit, Span span, const char *suffix) {
    g_autofree char *text = edit_applied(edit, span.first->start, span.last->end);
    g_autoptr(GArray) tokens = tokens_of(text);
    GString *copy = g_string_new(NULL);
    guint done = 0;
    EACH_IN (const Token, token, tokens) {
        g_string_append_len(copy, text + done, token->end - done);
        g_string_append(copy, names_a_part(edit->subject, token) ? suffix : "");
        done = token->end;
    }
    return g_string_free(copy, FALSE);
}

static void append_statement(GString *file, const Edit *edit, const Node *statement, const char *name) {
    bool is_short = token_is(statement->key, "WM_VARIANT"),
         is_variant = is_short || token_is(statement->key, "WM_VARIANT_AS");
    Span rest = {statement->key + (is_short ? 2 : 4), statement->span.last - 1};
    /* A reference's name is the CPU's, whatever a part is called. */
    g_autofree char *text = renamed(
        edit, rest, token_is(statement->key, "WM_OWN_REFERENCE") ? "" : name + strlen(edit->subject->variant));
    g_string_append_printf(file, "%s(%s, %s)\n", is_variant ? "WM_VARIANT_AS" : statement->key->text, name,
                           text);
    if (is_variant && strchr(text, '<'))
        g_string_append_printf(file, "#ifdef " PROBE_MACRO "\n__device__ auto probe_%s = &%s;\n#endif\n", name,
                               text);
}

static void append_copy(GString *file, const Edit *edit, const char *name) {
    g_string_append_printf(file, "\n// %s\n", edit->kind);
    EACH (const Node, part, edit->subject->parts) {
        g_autofree char *text = renamed(edit, part->span, name + strlen(edit->subject->variant));
        g_string_append_printf(file, "%s\n", text);
    }
    EACH (const Node, statement, edit->subject->statements)
        append_statement(file, edit, statement, name);
}

char *emit(const Origin *origin, const GPtrArray *edits, const char *plain) {
    GString *file = g_string_new(NULL);
    append_origin(file, origin, lone_edit(edits));
    if (matches(origin->unit->text, "\\batomic[A-Z]"))
        g_string_append(file, plain);
    g_string_append(file, STRICTNESS);
    for (guint i = 0; i < edits->len; i++) {
        g_autofree char *name = emitted_name(edits, i);
        append_copy(file, edits->pdata[i], name);
    }
    return g_string_free(file, FALSE);
}
