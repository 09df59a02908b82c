#include "parser.h"

typedef struct {
    const Token *at, *end; /* a failure moves `at` to the end, where every loop stops */
    bool failed;
    GHashTable *types, *templates;
} Parser;

static const char QUALIFIERS[] = "const constexpr volatile static inline __device__ __host__ __shared__ "
                                 "__constant__ __forceinline__ __noinline__";
static const char BASIC_TYPES[] = "void auto bool char short int long signed unsigned float double __int128";

/* From the loosest. */
static const char *const LEVELS[] = {"||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %"};

static void node_free(Node *node) {
    g_ptr_array_unref(node->children);
    g_free(node);
}

static Node *begin(NodeKind kind, const Token *key) {
    Node *node = g_new0(Node, 1);
    *node =
        (Node){kind, key, {key, key}, .children = g_ptr_array_new_with_free_func((GDestroyNotify)node_free)};
    return node;
}

static void adopt(Node *node, Node *inner) {
    inner->parent = node;
    g_ptr_array_add(node->children, inner);
}

static Node *around(Node *inner, NodeKind kind, const Token *key) {
    Node *node = begin(kind, key);
    node->span.first = inner->span.first;
    adopt(node, inner);
    return node;
}

static Node *finish(const Parser *p, Node *node) {
    node->span.last = p->at - 1;
    return node;
}

static const Token *take(Parser *p) { return p->at < p->end ? p->at++ : p->at; }

static bool accept(Parser *p, const char *words) {
    bool found = token_is(p->at, words);
    if (found)
        take(p);
    return found;
}

static void fail(Parser *p) {
    p->failed = true;
    p->at = p->end;
}

static void expect(Parser *p, const char *word) {
    if (!accept(p, word))
        fail(p);
}

static void skip_brackets(Parser *p) {
    p->at = token_closing(p->at);
    take(p);
}

static bool is_type_name(const Parser *p, const Token *token) {
    if (token_is(token, "wm") && token_is(token + 1, "::"))
        return g_ascii_isupper(*token[2].text);
    return token->kind == TOKEN_WORD &&
           (g_hash_table_contains(p->types, token->text) ||
            matches(token->text, "^(\\w+_t|Wm\\w+|(u?char|u?short|u?int|float|double)[234])$"));
}

static bool starts_type(const Parser *p, const Token *token) {
    return token_is(token, QUALIFIERS) || token_is(token, BASIC_TYPES) || is_type_name(p, token);
}

static Span type(Parser *p) {
    const Token *first = p->at;
    for (bool named = false; starts_type(p, p->at) && !(named && is_type_name(p, p->at));) {
        named = named || !token_is(p->at, QUALIFIERS);
        for (take(p); accept(p, "::");)
            take(p);
        if (token_is(p->at, "<"))
            skip_brackets(p);
    }
    if (p->at == first)
        fail(p);
    return (Span){first, p->at - 1};
}

static int stars(Parser *p) {
    int count = 0;
    while (accept(p, "* & const"))
        count += token_is(p->at - 1, "*");
    return count;
}

static Node *expression(Parser *p);
static Node *unary(Parser *p);

/* From an opening bracket to its closing one. */
static Node *items(Parser *p, Node *node) {
    const char *close = token_is(take(p), "{") ? "}" : ")";
    for (bool more = true; more && !token_is(p->at, close); more = accept(p, ","))
        adopt(node, expression(p));
    expect(p, close);
    return finish(p, node);
}

static Node *cast_to_type(Parser *p, const Token *first) {
    Node *node = begin(NODE_CAST, first);
    node->type = type(p);
    node->stars = stars(p);
    return node;
}

static Node *name(Parser *p) {
    Node *node = begin(NODE_NAME, take(p));
    while (accept(p, "::"))
        node->key = take(p);
    if (token_is(node->key, "sizeof") ||
        (token_is(p->at, "<") && g_hash_table_contains(p->templates, node->key->text)))
        skip_brackets(p);
    return finish(p, node);
}

static Node *primary(Parser *p) {
    const Token *first = p->at;
    if (token_is(first, "( {"))
        return items(p, begin(token_is(first, "(") ? NODE_GROUP : NODE_LIST, first));
    if (accept(p, "static_cast reinterpret_cast")) {
        expect(p, "<");
        Node *node = cast_to_type(p, first);
        expect(p, ">");
        return items(p, node);
    }
    if (starts_type(p, first))
        return items(p, cast_to_type(p, first));
    if (first->kind == TOKEN_WORD)
        return name(p);
    if (take(p)->kind != TOKEN_NUMBER && first->kind != TOKEN_STRING)
        fail(p);
    while (p->at->kind == TOKEN_STRING)
        take(p);
    return finish(p, begin(first->kind == TOKEN_NUMBER ? NODE_NUMBER : NODE_STRING, first));
}

static Node *postfix(Parser *p) {
    for (Node *node = primary(p);; finish(p, node))
        if (token_is(p->at, "(")) {
            node = items(p, around(node, NODE_CALL, node->key));
        } else if (accept(p, ". ->")) {
            node = around(node, NODE_MEMBER, take(p));
        } else if (token_is(p->at, "++ --")) {
            node = around(node, NODE_ASSIGNMENT, take(p));
        } else if (token_is(p->at, "[")) {
            node = around(node, NODE_INDEX, take(p));
            adopt(node, expression(p));
            expect(p, "]");
        } else {
            return node;
        }
}

static bool is_cast_in_brackets(const Parser *p) {
    Parser ahead = *p;
    if (!accept(&ahead, "("))
        return false;
    type(&ahead);
    stars(&ahead);
    return token_is(ahead.at, ")");
}

static Node *unary(Parser *p) {
    Node *node = NULL;
    if (token_is(p->at, "+ - ~ ! * & ++ --")) {
        node = begin(token_is(p->at, "++ --") ? NODE_ASSIGNMENT : NODE_UNARY, p->at);
    } else if (is_cast_in_brackets(p)) {
        node = cast_to_type(p, take(p));
    } else {
        return postfix(p);
    }
    take(p);
    adopt(node, unary(p));
    return finish(p, node);
}

static Node *binary(Parser *p, guint level) {
    if (level == G_N_ELEMENTS(LEVELS))
        return unary(p);
    Node *node = binary(p, level + 1);
    while (token_is(p->at, LEVELS[level])) {
        node = around(node, NODE_BINARY, take(p));
        adopt(node, binary(p, level + 1));
        finish(p, node);
    }
    return node;
}

static Node *expression(Parser *p) {
    Node *node = binary(p, 0);
    if (token_is(p->at, "?")) {
        node = around(node, NODE_CONDITIONAL, take(p));
        adopt(node, expression(p));
        expect(p, ":");
    } else if (token_is(p->at, "= += -= *= /= %= &= |= ^= <<= >>=")) {
        node = around(node, NODE_ASSIGNMENT, take(p));
    } else {
        return node;
    }
    adopt(node, expression(p));
    return finish(p, node);
}

static Node *variable(Parser *p, Span its_type) {
    int count = stars(p);
    Node *node = begin(NODE_VARIABLE, p->at->kind == TOKEN_WORD ? take(p) : p->at);
    node->type = its_type;
    node->stars = count;
    for (; token_is(p->at, "["); node->dimensions++)
        skip_brackets(p);
    if (accept(p, "="))
        adopt(node, expression(p));
    return finish(p, node);
}

static Node *declaration(Parser *p, bool is_parameter) {
    Node *node = begin(NODE_DECLARATION, p->at);
    node->type = type(p);
    do
        adopt(node, variable(p, node->type));
    while (!is_parameter && accept(p, ","));
    if (!is_parameter)
        expect(p, ";");
    return finish(p, node);
}

static Node *statement(Parser *p);

static Node *block(Parser *p) {
    Node *node = begin(NODE_BLOCK, p->at);
    expect(p, "{");
    while (!p->failed && !accept(p, "}"))
        if (p->at->kind == TOKEN_DIRECTIVE) {
            take(p);
        } else if (accept(p, "using")) {
            p->at += token_is(p->at + 1, "=") ? 2 : 0;
            type(p);
            expect(p, ";");
        } else {
            adopt(node, statement(p));
        }
    return finish(p, node);
}

static void condition(Parser *p, Node *node) {
    expect(p, "(");
    adopt(node, expression(p));
    expect(p, ")");
}

static Node *loop(Parser *p) {
    Node *node = begin(NODE_LOOP, take(p));
    if (token_is(node->key, "while"))
        condition(p, node);
    if (token_is(node->key, "for")) {
        expect(p, "(");
        while (!p->failed && !accept(p, ")"))
            if (!accept(p, "; ,"))
                adopt(node, starts_type(p, p->at) ? declaration(p, false) : expression(p));
    }
    adopt(node, statement(p));
    if (token_is(node->key, "do")) {
        expect(p, "while");
        condition(p, node);
        expect(p, ";");
    }
    return finish(p, node);
}

static Node *simple_statement(Parser *p) {
    if (token_is(p->at, "break continue"))
        return begin(NODE_JUMP, take(p));
    if (accept(p, "asm")) {
        Node *node = begin(NODE_ASM, p->at - 1);
        accept(p, "volatile");
        node->key = p->at + 1;
        skip_brackets(p);
        return node;
    }
    Node *node = begin(token_is(p->at, "return") ? NODE_RETURN : NODE_EXPRESSION, p->at);
    accept(p, "return");
    if (!token_is(p->at, ";"))
        adopt(node, expression(p));
    return node;
}

static Node *statement(Parser *p) {
    while (p->at->kind == TOKEN_DIRECTIVE)
        take(p);
    if (token_is(p->at, "{"))
        return block(p);
    if (token_is(p->at, "for while do"))
        return loop(p);
    if (starts_type(p, p->at))
        return declaration(p, false);
    if (token_is(p->at, "if")) {
        Node *node = begin(NODE_IF, take(p));
        condition(p, node);
        adopt(node, statement(p));
        if (accept(p, "else"))
            adopt(node, statement(p));
        return finish(p, node);
    }
    Node *node = simple_statement(p);
    expect(p, ";");
    return finish(p, node);
}

static Node *function(Parser *p) {
    Node *node = begin(NODE_FUNCTION, p->at);
    node->type = type(p);
    node->stars = stars(p);
    node->key = take(p);
    expect(p, "(");
    for (bool more = true; more && !token_is(p->at, ")"); more = accept(p, ","))
        adopt(node, declaration(p, true));
    expect(p, ")");
    adopt(node, block(p));
    return node;
}

static Node *structure(Parser *p) {
    Node *node = begin(NODE_STRUCT, take(p));
    expect(p, "{");
    while (!p->failed && !accept(p, "}"))
        adopt(node, declaration(p, false));
    return node;
}

static bool is_macro_call(const Token *token) {
    return token->kind == TOKEN_WORD && matches(token->text, "^[A-Z_]+$") && token_is(token + 1, "(");
}

static const Token *last_of_root(const Token *at) {
    if (is_macro_call(at))
        return token_closing(at + 1);
    for (; at->kind != TOKEN_END && !token_is(at, ";"); at++) {
        bool is_body = token_is(at, "{") && token_is(at - 1, ")");
        if (token_is(at, "( [ {"))
            at = token_closing(at);
        if (is_body || at->kind == TOKEN_END)
            break;
    }
    return at;
}

static Node *root(Parser *p, Span span) {
    p->at = span.first;
    p->failed = false;
    bool is_template = accept(p, "template");
    if (is_template)
        skip_brackets(p);
    Node *node = g_str_has_prefix(p->at->text, "WM_") ? begin(NODE_STATEMENT, p->at)
                 : accept(p, "struct")                ? structure(p)
                 : token_is(span.last, "}")           ? function(p)
                                                      : declaration(p, false);
    node->span = span;
    if (is_template)
        g_hash_table_add(p->templates, (gpointer)node->key->text);
    if (p->failed)
        g_clear_pointer(&node, node_free);
    return node;
}

GPtrArray *parse(const GArray *tokens) {
    g_autoptr(GHashTable) types = g_hash_table_new(NULL, NULL), templates = g_hash_table_new(NULL, NULL);
    const Token *first = &g_array_index(tokens, Token, 0);
    Parser parser = {first, first + tokens->len - 1, false, types, templates};
    for (const Token *at = first; at < parser.end; at++)
        if (token_is(at, "struct class typename enum using WM_TYPE_PARAM"))
            g_hash_table_add(types, (gpointer)at[token_is(at + 1, "(") ? 2 : 1].text);

    GPtrArray *roots = g_ptr_array_new_with_free_func((GDestroyNotify)node_free);
    bool after_else = false;
    for (const Token *at = first; at < parser.end; at++) {
        if (at->kind == TOKEN_DIRECTIVE) {
            after_else =
                g_str_has_prefix(at->text, "#else") || (after_else && !g_str_has_prefix(at->text, "#endif"));
            continue;
        }
        Span span = {at, last_of_root(at)};
        Node *node = after_else ? NULL : root(&parser, span);
        if (node)
            g_ptr_array_add(roots, node);
        at = span.last;
    }
    return roots;
}
