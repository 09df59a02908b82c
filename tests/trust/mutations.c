#include "frozen.h"
#include "numbers.h"
#include "rules.h"

#include <string.h>

/* A pattern, and what is put for it. */
typedef const char *const Swap[2];

static void swap_token(const Site *site, const Token *token, const Swap *swaps) {
    for (; (*swaps)[0]; swaps++)
        if (matches(token->text, (*swaps)[0])) {
            g_autofree char *text = replaced(token->text, (*swaps)[0], (*swaps)[1]);
            site_respell(site, token, "%s", text);
        }
}

static void swap_in_asm(const Site *site, const Swap *swaps) {
    for (const Token *at = site->node->key; site->node->kind == NODE_ASM && at->kind == TOKEN_STRING; at++)
        swap_token(site, at, swaps);
}

static bool have_same_text(const Site *site, const Node *a, const Node *b) {
    g_autofree char *first = unit_text(site->unit, a->span), *second = unit_text(site->unit, b->span);
    return g_str_equal(first, second);
}

/* As in a < b ? a : b, where a tie gives the same either way. */
static bool picks_a_side(const Site *site) {
    const Node *test = site->node, *choice = test->parent;
    if (choice->kind != NODE_CONDITIONAL || !is_whole(site->unit, child(test, 0)))
        return false;
    int same = 0;
    for (int side = 0; side < 2; side++)
        same += have_same_text(site, child(test, side), child(choice, 1)) ||
                have_same_text(site, child(test, side), child(choice, 2));
    return same == 2;
}

/* As in add_cc(a, b, i > 0), where a tie would read a carry flag that nothing has set. */
static bool starts_a_chain(const Node *test) {
    return test->parent->kind == NODE_CALL && token_is(test->key, ">") &&
           node_is(child(test, 1), NODE_NUMBER, "0");
}

static void comparison(const Site *site) {
    static Swap TIES[] = {{"^([<>])$", "\\1="}, {"^([<>])=$", "\\1"}, {0}};
    static Swap OPPOSITES[] = {{"^<(=?)$", ">\\1"}, {"^>(=?)$", "<\\1"}, {"^==$", "!="}, {"^!=$", "=="}, {0}};
    if (site->node->frozen || site->node->kind != NODE_BINARY)
        return;
    if (is_ordering(site->node) && !picks_a_side(site) && !starts_a_chain(site->node))
        swap_token(site, site->node->key, TIES);
    swap_token(site, site->node->key, OPPOSITES);
}

static void put_integer(const Site *site, guint64 value) {
    const Node *node = site->node;
    g_autofree char *text = integer_like(node->key->text, value, false);
    site_respell(site, node->key, "%s", text);
}

static void integer_constant(const Site *site) {
    const char *literal = site->node->key->text;
    guint64 value = integer_value(literal);
    if (value < G_MAXUINT64)
        put_integer(site, value + 1);
    if (value > 0)
        put_integer(site, value - 1);
    guint length = g_bit_storage(value);
    if (length > 6)
        put_integer(site, value ^ 1ULL << (2 + g_str_hash(literal) % (length - 2)));
}

static void real_constant(const Site *site, Scalar scalar) {
    const Token *token = site->node->key;
    /* The last place, and one in the middle of the fraction. */
    const gint64 steps[] = {1, scalar == SCALAR_FLOAT ? 1 << 12 : 1 << 26};
    for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
        g_autofree char *text = real_stepped(token->text, scalar, steps[i]);
        site_respell(site, token, "%s", text);
    }
}

static void constant(const Site *site) {
    static Swap IN_ASM[] = {{"(0[fd][0-9a-f]+)0;", "\\g<1>1;"},
                            {"(0[fd]0+)1;", "\\g<1>2;"},
                            {", 0;", ", 1;"},
                            {"(0x[0-9a-f])8;", "\\g<1>9;"},
                            {0}};
    swap_in_asm(site, IN_ASM);
    if (site->node->frozen || site->node->kind != NODE_NUMBER)
        return;
    Scalar scalar = type_of(site->unit, site->node).scalar;
    if (scalar == SCALAR_INTEGER)
        integer_constant(site);
    else
        real_constant(site, scalar);
}

static void operation(const Site *site) {
    static Swap SWAPS[] = {{"^\\+(=?)$", "-\\1"}, {"^-(=?)$", "+\\1"},   {"^\\*(=?)$", "+\\1"},
                           {"^/(=?)$", "*\\1"},   {"^%(=?)$", "/\\1"},   {"^[&^](=?)$", "|\\1"},
                           {"^\\|(=?)$", "&\\1"}, {"^<<(=?)$", ">>\\1"}, {"^>>(=?)$", "<<\\1"},
                           {"^&&$", "||"},        {"^\\|\\|$", "&&"},    {0}};
    static Swap IN_ASM[] = {{"\\.hi\\.", ".lo."}, {"\\.s64", ".u64"}, {0}};
    const Node *node = site->node;
    swap_in_asm(site, IN_ASM);
    if (node->frozen)
        return;
    if (node->kind == NODE_BINARY || node->kind == NODE_ASSIGNMENT)
        swap_token(site, node->key, SWAPS);
    if (node_is(node, NODE_UNARY, "- ~ !"))
        REPLACE(site, node->span, "$0", child(node, 0));
}

static void call(const Site *site) {
    static Swap SWAPS[] = {{"^(f?)min(f?)$", "\\1max\\2"},
                           {"^(f?)max(f?)$", "\\1min\\2"},
                           {"^atomicMin$", "atomicMax"},
                           {"^atomicMax$", "atomicMin"},
                           {"^(?:floor|ceil)(f?)$", "trunc\\1"},
                           {"^trunc(f?)$", "floor\\1"},
                           {"^(l*)round(f?)$", "\\1rint\\2"},
                           {"^(l*)(?:rint|nearbyint)(f?)$", "\\1round\\2"},
                           {"^(__\\w+)_rn$", "\\1_rz"},
                           {"^(__\\w+)_r[zud]$", "\\1_rn"},
                           {"^__umul(64)?hi$", "__mul\\1hi"},
                           {"^__mul(64)?hi$", "__umul\\1hi"},
                           {"^f?absf?$", ""},
                           {"^(sin|cos|tan|exp|exp10|log|log2|log10|pow)f$", "__\\1f"},
                           {"^__any_sync$", "__all_sync"},
                           {"^__all_sync$", "__any_sync"},
                           {0}};
    static Swap IN_ASM[] = {{"\\.r[zmp]\\.", ".rn."}, {"\\.rn(\\.f\\d+ %0, %0, 0[fd]0+1;)", ".rz\\1"}, {0}};
    swap_in_asm(site, IN_ASM);
    if (!site->node->frozen && site->node->kind == NODE_CALL)
        swap_token(site, site->node->key, SWAPS);
}

static bool is_carry(const Site *site, const Node *node) {
    node = ungrouped(node);
    if (node->kind == NODE_CAST && node->children->len == 1)
        return is_carry(site, child(node, 0));
    return type_of(site->unit, node).scalar == SCALAR_BOOL ||
           (node->kind == NODE_NAME && matches(node->key->text, "carry|borrow")) ||
           (node_is(node, NODE_BINARY, ">>") && node_is(child(node, 1), NODE_NUMBER, "8 16 32 64"));
}

static void dropped_carry(const Site *site) {
    static Swap IN_ASM[] = {{"\\b(add|sub|mad)c\\.", "\\1."}, {0}};
    const Node *node = site->node;
    swap_in_asm(site, IN_ASM);
    if (node->frozen)
        return;
    if (node_is(node, NODE_CALL, "plus_carry"))
        REPLACE(site, node->span, "$0", child(node, 1));
    if (node->kind == NODE_CALL && g_str_has_suffix(node->key->text, "_cc") &&
        !node_is(child(node, -1), NODE_NAME, "false"))
        REPLACE(site, child(node, -1)->span, "false", NULL);
    for (int side = 0; side < 2; side++)
        if ((node_is(node, NODE_BINARY, "+ - |") || (side && node_is(node, NODE_ASSIGNMENT, "+= -="))) &&
            is_carry(site, child(node, side)))
            REPLACE(site, child(node, side)->span, "0", NULL);
}

static bool is_needed_for_safety(const Node *node) {
    return node->kind == NODE_JUMP ||
           (node->frozen && (node->kind == NODE_ASSIGNMENT ||
                             (node->parent->kind == NODE_IF && node == child(node->parent, 0))));
}

static void dropped_step(const Site *site) {
    const Node *node = site->node;
    bool is_correction = node->kind == NODE_IF && node->children->len == 2;
    bool is_update = node->kind == NODE_EXPRESSION && node->parent->kind == NODE_BLOCK && child(node, 0) &&
                     child(node, 0)->kind == NODE_ASSIGNMENT && !token_is(child(node, 0)->key, "=");
    if ((is_correction || is_update) && !node_holds(node, is_needed_for_safety))
        REPLACE(site, node->span, ";", NULL);
}

/* A race is also tried with nothing to hold it against. */
static void also_alone(const Site *site, const Edit *edit, const char *kind) {
    if (!site->subject->origin->in_corpus)
        return;
    Edit *lone = g_memdup2(edit, sizeof *edit);
    lone->text = g_strdup(edit->text);
    lone->kind = kind;
    lone->alone = true;
    g_ptr_array_add(site->edits, lone);
}

static bool is_swap(const Node *node) { return node_is(node, NODE_CALL, "atomicCAS"); }

static void dropped_retry(const Site *site) {
    static const char ALONE[] = "dropped retry, alone";
    const Node *node = site->node;
    if (node_is(node, NODE_LOOP, "while") && node_holds(node, is_swap))
        also_alone(site, site_respell(site, node->key, "if"), ALONE);
    if (node_is(node, NODE_LOOP, "do") && node_holds(node, is_swap)) {
        also_alone(site, REPLACE(site, child(node, 1)->span, "false", NULL), ALONE);
        also_alone(site,
                   REPLACE(site, node->span, "{ int tries = 0; do $0 while (($1) && ++tries < 3); }",
                           child(node, 0), child(node, 1)),
                   ALONE);
    }
}

static void plain_atomic(const Site *site) {
    const Node *node = site->node;
    if (node->kind == NODE_CALL && matches(node->key->text, "^atomic[A-Z]"))
        also_alone(site, site_respell(site, node->key, "plain%s", node->key->text + strlen("atomic")),
                   "plain atomic, alone");
}

/* Its value is plainly small. */
static bool has_room_to_spare(const Site *site, const Node *variable) {
    const Node *value = child(variable, 0);
    return matches(variable->key->text, "carry|borrow") ||
           (value && type_of(site->unit, ungrouped(value)).scalar == SCALAR_BOOL);
}

static void narrower_type(const Site *site) {
    static Swap SWAPS[] = {{"\\b(u?int)64_t$", "\\g<1>32_t"},
                           {"\\b(u?int)32_t$", "\\g<1>16_t"},
                           {"\\b(u?int)16_t$", "\\g<1>8_t"},
                           {"\\bint$", "short"},
                           {"\\bunsigned$", "unsigned short"},
                           {"\\blong long$", "int"},
                           {"\\b__int128$", "long long"},
                           {"\\bdouble$", "float"},
                           {0}};
    const Node *node = site->node;
    bool is_local = node->kind == NODE_DECLARATION && node->parent && node->parent->kind == NODE_BLOCK;
    if (node->frozen || !(node->kind == NODE_CAST || (is_local && !has_room_to_spare(site, child(node, 0)))))
        return;
    /* A prepared operand's type must stay the variant's, and `list` does not check that. */
    if (node_is(node->parent, NODE_CALL, "operands"))
        return;
    g_autofree char *type = unit_text(site->unit, node->type);
    for (const Swap *swap = SWAPS; (*swap)[0]; swap++)
        if (matches(type, (*swap)[0])) {
            g_autofree char *narrower = replaced(type, (*swap)[0], (*swap)[1]);
            /* A type of two words cannot be called. */
            bool is_called = node->kind == NODE_CAST && node->key == node->type.first && strchr(narrower, ' ');
            REPLACE(site, node->type, is_called ? "(unsigned short)" : narrower, NULL);
        }
}

const Rule MUTATIONS[] = {{"comparison", comparison},       {"constant", constant},
                          {"operator", operation},          {"kindred function", call},
                          {"dropped carry", dropped_carry}, {"dropped step", dropped_step},
                          {"dropped retry", dropped_retry}, {"plain atomic", plain_atomic},
                          {"narrower type", narrower_type}, {0}};
