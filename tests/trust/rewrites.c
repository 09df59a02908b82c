#include "numbers.h"
#include "rules.h"

#include <string.h>

/* A call may be an atomic, or may set the carry flag. */
static bool may_have_effect(const Node *node) {
    return node->kind == NODE_ASSIGNMENT ||
           (node->kind == NODE_CALL &&
            !matches(node->key->text, "^(min|max|abs|f(abs|min|max)f?|__umul(64)?hi)$"));
}

static bool is_pure(const Node *node) { return !node_holds(node, may_have_effect); }

/* PTX's carry flag lives only in straight code, so loops and calls around it must stay as they are. */
static bool may_carry_flag(const Site *site) { return strstr(site->unit->text, "asm volatile") != NULL; }

static void swapped_sides(const Site *site) {
    static const char *const MIRRORS[][2] = {{"<", ">"}, {">", "<"}, {"<=", ">="}, {">=", "<="}};
    const Node *node = site->node;
    if (!node_is(node, NODE_BINARY, "< <= > >= == != + * & | ^") || !is_pure(node))
        return;
    const char *sign = node->key->text;
    for (guint i = 0; i < G_N_ELEMENTS(MIRRORS); i++)
        if (token_is(node->key, MIRRORS[i][0]))
            sign = MIRRORS[i][1];
    g_autofree char *pattern = g_strdup_printf("(($1) %s ($0))", sign);
    REPLACE(site, node->span, pattern, child(node, 0), child(node, 1));
}

static void respelt_constant(const Site *site) {
    const Token *token = site->node->key;
    if (site->node->kind != NODE_NUMBER)
        return;
    Scalar scalar = type_of(site->unit, site->node).scalar;
    guint64 value = integer_value(token->text);
    /* Beyond an int, a literal's base decides whether it is signed. */
    if (scalar == SCALAR_INTEGER && value > G_MAXINT32 && !strpbrk(token->text, "uU"))
        return;
    g_autofree char *text =
        scalar == SCALAR_INTEGER ? integer_like(token->text, value, true) : real_in_hex(token->text, scalar);
    site_respell(site, token, "%s", text);
}

/* A volatile one keeps the compiler from arriving at the same code. */
static void temporary(const Site *site) {
    const Node *node = site->node, *value = child(node, 0);
    if (node->kind == NODE_RETURN && value && value->kind != NODE_LIST)
        REPLACE(site, node->span, "{ const auto returned = $0; return returned; }", value);
    if (node->kind == NODE_DECLARATION && node->parent && node->parent->kind == NODE_BLOCK && value &&
        !value->stars && !value->dimensions && type_of(site->unit, node).scalar && !may_carry_flag(site)) {
        g_autofree char *type = unit_text(site->unit, node->type),
                        *pattern = g_strconcat("volatile ", type, NULL);
        REPLACE(site, node->type, pattern, NULL);
    }
}

static void wrapper(const Site *site) {
    const Node *node = site->node, *body = child(node, -1);
    if (node->kind != NODE_FUNCTION || node->stars)
        return;
    g_autofree char *head = unit_text(site->unit, node->type), *result = replaced(head, "__\\w+__ ", "");
    if (strstr(head, "constexpr"))
        return;
    g_autofree char *lambda = g_strdup_printf("{ return [&]() -> %s $0(); }", result);
    REPLACE(site, body->span, lambda, body);
    if (!strstr(head, "inline") && (!may_carry_flag(site) || node == site->subject->called->pdata[0]))
        site_respell(site, node->type.first, "__noinline__ %s", node->type.first->text);
}

static void identity(const Site *site) {
    static const struct {
        const char *sign, *pattern;
        bool only_whole;
    } IDENTITIES[] = {{"&&", "!(!($0) || !($1))"},
                      {"||", "!(!($0) && !($1))"},
                      {"!=", "!($0 == $1)"},
                      {"==", "!($0 != $1)"},
                      {"<", "!($0 >= $1)", true},
                      {">=", "!($0 < $1)", true},
                      {"|", "((($0) ^ ($1)) + (($0) & ($1)))", true},
                      {"^", "((($0) | ($1)) - (($0) & ($1)))", true},
                      {"&", "((($0) | ($1)) ^ (($0) ^ ($1)))", true}};
    const Node *node = site->node;
    for (guint i = 0; i < G_N_ELEMENTS(IDENTITIES); i++)
        if (node_is(node, NODE_BINARY, IDENTITIES[i].sign) && is_pure(node) &&
            (!IDENTITIES[i].only_whole ||
             (is_whole(site->unit, child(node, 0)) && is_whole(site->unit, child(node, 1)))))
            REPLACE(site, node->span, IDENTITIES[i].pattern, child(node, 0), child(node, 1));
}

static void doubling(const Site *site) {
    const Node *node = site->node;
    for (int side = 0; side < 2 && node_is(node, NODE_BINARY, "*") && is_pure(node); side++) {
        const Node *other = child(node, !side);
        Scalar scalar = type_of(site->unit, other).scalar;
        if (node_is(child(node, side), NODE_NUMBER,
                    scalar == SCALAR_DOUBLE  ? "2 2.0"
                    : scalar == SCALAR_FLOAT ? "2 2.0f"
                                             : "2"))
            REPLACE(site, node->span, "(($0) + ($0))", other);
    }
    if (node_is(node, NODE_BINARY, "<<") && node_is(child(node, 1), NODE_NUMBER, "1"))
        REPLACE(site, node->span, "(($0) * 2)", child(node, 0));
}

/* The casts keep the conversion of both arms to a common type. */
static void branches(const Site *site) {
    const Node *node = site->node, *choice = child(node, 0);
    if (node->kind == NODE_RETURN && node_is(choice, NODE_CONDITIONAL, "?"))
        REPLACE(site, node->span,
                "{ using Common = decltype($0); if ($1) return Common($2); else return Common($3); }", choice,
                child(choice, 0), child(choice, 1), child(choice, 2));
}

static void long_assignment(const Site *site) {
    const Node *node = site->node;
    if (node->kind != NODE_ASSIGNMENT || token_is(node->key, "= ++ --") || !is_pure(child(node, 0)) ||
        !is_pure(child(node, 1)))
        return;
    g_autofree char *pattern =
        g_strdup_printf("$0 = $0 %.*s ($1)", (int)strlen(node->key->text) - 1, node->key->text);
    REPLACE(site, node->span, pattern, child(node, 0), child(node, 1));
}

static void unrolling(const Site *site) {
    const Node *node = site->node;
    if (!node_is(node, NODE_LOOP, "for") || may_carry_flag(site))
        return;
    const Token *before = node->key - 1;
    for (int count = 1; count <= 4; count *= 2)
        if (g_str_equal(before->text, "#pragma unroll"))
            site_respell(site, before, "#pragma unroll %d", count);
        else
            site_respell(site, node->key, "\n#pragma unroll %d\nfor", count);
}

/* Patterns in which $0 and $1 are the factors, and $2 is the other term. */
typedef const char *const ProductSum[3]; /* for $0 * $1 + $2, $0 * $1 - $2 and $2 - $0 * $1 */

static void product_and_sum(const Site *site, ProductSum in_float, ProductSum in_double) {
    const Node *node = site->node;
    bool adds = token_is(node->key, "+");
    if (!node_is(node, NODE_BINARY, "+ -") || !is_pure(node))
        return;
    Scalar scalar = type_of(site->unit, node).scalar;
    for (int side = 0; side < 2 && scalar >= SCALAR_FLOAT; side++) {
        const Node *product = ungrouped(child(node, side));
        if (node_is(product, NODE_BINARY, "*") && type_of(site->unit, product).scalar == scalar)
            REPLACE(site, node->span, (scalar == SCALAR_FLOAT ? in_float : in_double)[adds ? 0 : 1 + side],
                    child(product, 0), child(product, 1), child(node, !side));
    }
}

static void fused(const Site *site) {
    product_and_sum(
        site, (ProductSum){"fmaf($0, $1, $2)", "fmaf($0, $1, -float($2))", "fmaf(-float($0), $1, $2)"},
        (ProductSum){"__fma_rn($0, $1, $2)", "__fma_rn($0, $1, -double($2))", "__fma_rn(-double($0), $1, $2)"});
}

static void unfused(const Site *site) {
    product_and_sum(site,
                    (ProductSum){"__fadd_rn(__fmul_rn($0, $1), $2)", "__fsub_rn(__fmul_rn($0, $1), $2)",
                                 "__fsub_rn($2, __fmul_rn($0, $1))"},
                    (ProductSum){"__dadd_rn(__dmul_rn($0, $1), $2)", "__dsub_rn(__dmul_rn($0, $1), $2)",
                                 "__dsub_rn($2, __dmul_rn($0, $1))"});
}

const Rule REWRITES[] = {{"swapped sides", swapped_sides},
                         {"respelt constant", respelt_constant},
                         {"temporary", temporary},
                         {"wrapper", wrapper},
                         {"identity", identity},
                         {"doubling", doubling},
                         {"if and else", branches},
                         {"long assignment", long_assignment},
                         {"unrolling", unrolling},
                         {"fused", fused},
                         {"unfused", unfused},
                         {0}};
