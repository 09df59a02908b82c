/* Finds a benchmark's kind, holds its statements to that kind's rules, and reads its variants. */
#include "base/texts.h"
#include "kinds/kinds.h"

#include <string.h>

static const StatementRule *const COMMON_RULES[] = {&BENCHMARK_RULE,   &PARAM_RULE,   &SWEEP_RULE,
                                                    &VARIANT_RULE,     &SKIPPED_RULE, &SKIP_IF_RULE,
                                                    &KNOWN_WRONG_RULE, &FLAGS_RULE,   NULL};

static const StatementRule *rule_among(const StatementRule *const *rules, const char *name) {
    while (rules && *rules && !g_str_equal((*rules)->name, name))
        rules++;
    return rules ? *rules : NULL;
}

static const StatementRule *rule_of(const Kind *kind, const char *name) {
    const StatementRule *rule = rule_among(COMMON_RULES, name);
    return rule ? rule : rule_among(kind->statements, name);
}

/* The last kind takes what no other claims. */
static const Kind *kind_of(const Benchmark *benchmark, const Statement *variant) {
    const Kind *const *kind = KINDS;
    while (kind[1] && !(variant && (*kind)->claims(benchmark, variant)))
        kind++;
    return *kind;
}

static bool fail_not_applying(const Benchmark *benchmark, const Statement *statement, GError **error) {
    g_autoptr(GString) others = g_string_new(NULL);
    for (const Kind *const *kind = KINDS; *kind; kind++)
        if (rule_of(*kind, statement->name))
            list_append(others, ", or ", "%s", (*kind)->description);
    return statement_fail(statement, error, "%s does not apply to %s%s%s", statement->name,
                          benchmark->kind->description, others->len ? "; it is for " : "", others->str);
}

static bool names_variant(const Statement *statement) {
    return statement_is(statement, &VARIANT_RULE, NULL) || statement_is(statement, &SKIPPED_RULE, NULL);
}

static bool check_owner(const Benchmark *benchmark, const Statement *statement, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    EACH (const Statement, variant, benchmark->statements)
        if (names_variant(variant))
            g_ptr_array_add(names, (gpointer)variant->owner);
    return g_ptr_array_find_with_equal_func(names, statement->owner, g_str_equal, NULL) ||
           fail_unknown(error, "variant", statement->owner, names) || statement_blame(statement, error);
}

/* A benchmark's own parameter hides a launch parameter of the same name, but not one that results state anyway.
 */
static bool check_param(const Benchmark *benchmark, const Statement *statement, GError **error) {
    const ParamSpec *launch = param_spec_find(benchmark->kind->results->params, statement->owner);
    if (param_spec_find(BUILD_PARAMS, statement->owner) || (launch && launch->role == ROLE_CHOSEN))
        return statement_fail(statement, error, "results already have a parameter '%s': choose another name",
                              statement->owner);
    return true;
}

static bool check_sweep(const Benchmark *benchmark, const Statement *statement, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const ParamSpec *spec = benchmark->kind->results->params; spec && spec->name; spec++)
        g_ptr_array_add(names, (gpointer)spec->name);
    const ParamSpec *spec = launch_param(benchmark, statement->owner);
    if (benchmark_statement(benchmark, &PARAM_RULE, statement->owner))
        return statement_fail(statement, error, "%s is the benchmark's own parameter: list its values there",
                              statement->owner);
    if (!spec)
        return fail_unknown(error, "parameter", statement->owner, names) || statement_blame(statement, error);
    g_auto(GStrv) values = split_list(statement->text);
    for (char **value = values; *value; value++)
        if (!launch_param_read(spec, *value, &(guint){0}, error))
            return statement_blame(statement, error);
    return true;
}

static bool check_values(const Statement *statement, GError **error) {
    g_auto(GStrv) values = split_list(statement->text);
    for (char **value = values; *value; value++)
        if (!**value || g_strv_contains((const char *const *)value + 1, *value))
            return statement_fail(statement, error, "%s has an empty value, or the same one twice",
                                  statement->owner);
    return true;
}

static bool check_skipped(const Benchmark *benchmark, const Statement *statement, GError **error) {
    return !benchmark_statement(benchmark, &VARIANT_RULE, statement->owner) ||
           statement_fail(statement, error,
                          "%s is a variant here: WM_SKIPPED stands in place of one, and WM_SKIP_IF beside it",
                          statement->owner);
}

/* Where this build skips every variant there is no telling the kind, so the rules of all hold. */
static const StatementRule *rule_for(const Benchmark *benchmark, bool has_kind, const char *name) {
    const StatementRule *rule = rule_of(benchmark->kind, name);
    for (const Kind *const *kind = KINDS; *kind && !rule && !has_kind; kind++)
        rule = rule_of(*kind, name);
    return rule;
}

/* One whose condition is false must still make sense. */
static bool check_statement(const Benchmark *benchmark, const Statement *statement, GError **error) {
    bool has_kind = benchmark_statement(benchmark, &VARIANT_RULE, NULL) != NULL;
    const StatementRule *rule = rule_for(benchmark, has_kind, statement->name);
    if (!rule)
        return fail_not_applying(benchmark, statement, error);
    return (!statement->holds || statement_check(statement, rule, benchmark->statements, error)) &&
           (rule->topic != ABOUT_VARIANT || check_owner(benchmark, statement, error)) &&
           (rule->topic != ABOUT_PARAM || check_values(statement, error)) &&
           (rule != &SKIPPED_RULE || check_skipped(benchmark, statement, error)) &&
           (rule != &PARAM_RULE || check_param(benchmark, statement, error)) &&
           (rule != &SWEEP_RULE || !has_kind || check_sweep(benchmark, statement, error));
}

/* A value such as 1 << 4 is known by the number that the compiler made of it, in results and to the reference.
 */
static void evaluate_params(Benchmark *benchmark) {
    for (WmParam *param = benchmark->params.param; param < benchmark->params.param + benchmark->params.count;
         param++) {
        const Statement *statement = benchmark_statement(benchmark, &PARAM_RULE, param->name);
        if (statement && statement->integer.sign &&
            !g_regex_match_simple("^[-+]?\\w+$", param->value, G_REGEX_RAW, 0))
            g_snprintf(param->value, sizeof param->value, "%s%llu", statement->integer.sign < 0 ? "-" : "",
                       statement->integer.magnitude);
    }
}

/* nvcc sees a header under another folder's name, so it is known by its own. */
static char *text_of(const Source *source, const char *file) {
    g_autofree char *name = g_path_get_basename(file), *tail = g_strconcat("/", name, NULL);
    EACH (const char, header, source->headers)
        if (g_str_has_suffix(header, tail))
            return read_text(header, G_MAXINT, NULL);
    return g_strdup(source->text);
}

/* A variant's source is what stands between the statement before it and its own. */
static char *excerpt_of(const Benchmark *benchmark, const Statement *own) {
    g_autofree char *whole = text_of(benchmark->source, own->file);
    g_auto(GStrv) lines = g_strsplit(whole ? whole : "", "\n", 0);
    guint first = 0, last = MIN(g_strv_length(lines), own->line - 1);
    EACH (const Statement, statement, benchmark->statements)
        if (statement->line < own->line && g_str_equal(statement->file, own->file))
            first = MAX(first, statement->line);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = first; i < last; i++)
        g_string_append_printf(text, "%s\n", g_strchomp(lines[i]));
    if (!*g_strstrip(text->str) && last < g_strv_length(lines))
        g_string_assign(text, g_strstrip(lines[last]));
    return g_utf8_make_valid(text->str, -1);
}

static bool add_variant(Benchmark *benchmark, const Statement *statement, const Overrides *overrides,
                        GError **error) {
    char *const *expressions = benchmark->source->expressions;
    Variant *variant = g_malloc0(MAX(benchmark->kind->variant_size, sizeof(Variant)));
    variant->statement = statement;
    variant->symbol = statement->owner;
    variant->label = expressions ? expressions[benchmark->variants->len] : statement->owner;
    variant->excerpt = expressions ? g_strdup(variant->label) : excerpt_of(benchmark, statement);
    variant->build = *benchmark->build;
    variant->build.own_flags = benchmark_text(benchmark, &FLAGS_RULE, statement->owner);
    variant->known_wrong = benchmark_text(benchmark, &KNOWN_WRONG_RULE, statement->owner);
    variant->skip = statement_is(statement, &SKIPPED_RULE, NULL) ? statement->text : NULL;
    EACH (const Statement, condition, benchmark->statements)
        if (statement_is(condition, &SKIP_IF_RULE, statement->owner))
            variant->skip = condition->text;
    g_ptr_array_add(benchmark->variants, variant);
    return variant->skip || !benchmark->kind->describe ||
           benchmark->kind->describe(variant, benchmark, overrides, error);
}

bool benchmark_describe(Benchmark *benchmark, const char *ptx, const Overrides *overrides, GError **error) {
    benchmark->statements = statements_parse(ptx);
    const Statement *first = benchmark_statement(benchmark, &VARIANT_RULE, NULL);
    benchmark->kind = kind_of(benchmark, first);
    benchmark->title = benchmark_text(benchmark, &BENCHMARK_RULE, "");
    EACH (const Statement, statement, benchmark->statements)
        if (statement_is(statement, &VARIANT_RULE, NULL) && kind_of(benchmark, statement) != benchmark->kind)
            return statement_fail(statement, error, "%s is %s, and %s is %s", statement->owner,
                                  kind_of(benchmark, statement)->description, first->owner,
                                  benchmark->kind->description);
    if (!first && !benchmark_statement(benchmark, &SKIPPED_RULE, NULL))
        return FAIL(error, ERROR_INPUT, "%s has no variant: name each function in a WM_VARIANT(function)",
                    benchmark->source->path);
    EACH (const Statement, statement, benchmark->statements)
        if (!check_statement(benchmark, statement, error))
            return false;
    evaluate_params(benchmark);
    EACH (const Statement, statement, benchmark->statements)
        if (names_variant(statement) && !add_variant(benchmark, statement, overrides, error))
            return false;
    return true;
}
