#include "kinds/operation/code.h"

#include "kinds/operation/abi.h"
#include "values/hostile.h"

#include <string.h>

static void compile(CheckedCode *code, Compiler *compiler, Fusing fusing) {
    const Benchmark *benchmark = code->benchmark;
    g_autofree char *before = g_strconcat(
        benchmark->settings,
        fusing == FUSING_SPLIT && strstr(benchmark->source->text, "__hfma") ? "#define WM_UNFUSE_HALVES\n" : "",
        fusing == FUSING_SPLIT ? "#include <" UNFUSED_HEADER ">\n" : "", NULL);
    code->build.unfused = fusing != FUSING_AS_BUILT;
    code->kernels = compiler_request(compiler, benchmark->source, &code->build,
                                     (Wrapping){code->header, before, code->kernels_text});
    code->probe = compiler_request(compiler, benchmark->source, &code->build,
                                   (Wrapping){code->header, before, code->probe_text, .ptx_only = true});
}

CheckedCode checked_code_new(Compiler *compiler, const Case *c, const Build *build, const char *type,
                             const char *header, const char *kernels, const char *probe) {
    const char *constrain = operation_of(c)->constrained ? KERNEL WM_CONSTRAIN_KERNEL
                                "(WmCheckArgs wm_args) { wm::constrain_rows<WmVariant>(wm_args); }\n"
                                                         : "";
    CheckedCode code = {c->benchmark, *build, header,
                        g_strdup_printf("using WmVariant = %s;\n%s%s", type, kernels, constrain),
                        g_strdup_printf("using WmVariant = %s;\n" KERNEL WM_PROBE_KERNEL
                                        "(WmCheckArgs wm_args) { %s(wm_args); }\n",
                                        type, probe)};
    compile(&code, compiler, FUSING_AS_BUILT);
    return code;
}

void checked_code_clear(CheckedCode *code) {
    g_free(code->kernels_text);
    g_free(code->probe_text);
}

CheckedCode checked_code_unfused(const CheckedCode *code, Compiler *compiler, Fusing fusing) {
    CheckedCode copy = *code;
    if (code->kernels && fusing != FUSING_AS_BUILT)
        compile(&copy, compiler, fusing);
    return copy;
}

/* A register's name, or that of the register which it negates. */
static const char *unsigned_name(GHashTable *negated, const char *name) {
    const char *source = g_hash_table_lookup(negated, name);
    return source ? source : name;
}

static guint count_recoveries(const char *ptx) {
    g_autoptr(GRegex) line =
        g_regex_new("\\s(neg|mul|fma)\\.[\\w.]*f(?:32|64)\\s+([^;]*);", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) negated = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                          products = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GMatchInfo) match = NULL;
    guint count = 0;
    for (g_regex_match(line, ptx, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *list = g_match_info_fetch(match, 2);
        g_auto(GStrv) names = g_strsplit(list, ", ", 0);
        if (g_strv_length(names) == 2)
            g_hash_table_insert(negated, g_strdup(names[0]), g_strdup(unsigned_name(negated, names[1])));
        if (g_strv_length(names) < 3)
            continue;
        const char *a = unsigned_name(negated, names[1]), *b = unsigned_name(negated, names[2]);
        g_autofree char *factors = g_strjoin(" ", strcmp(a, b) < 0 ? a : b, strcmp(a, b) < 0 ? b : a, NULL);
        if (names[3])
            count += g_strcmp0(g_hash_table_lookup(products, unsigned_name(negated, names[3])), factors) == 0;
        else
            g_hash_table_insert(products, g_strdup(names[0]), g_steal_pointer(&factors));
    }
    return count;
}

CodeFacts code_facts(const CheckedCode *code) {
    static GRegex *notable;
    if (g_once_init_enter(&notable))
        g_once_init_leave(
            &notable,
            g_regex_new(
                "[\\s{;](?:(?:(fma|mad)|(mul|div)|(add|sub))\\.[\\w.]*?\\bb?f\\d|(shfl|vote|match|redux|bar|barrier)\\.|(atom|red)\\.[\\w.]*?add\\.[\\w.]*?f32)",
                G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL));
    const char *ptx = code->probe ? code->probe->ptx : "";
    guint counts[6] = {0};
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(notable, ptx, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL))
        counts[g_match_info_get_match_count(match) - 1]++;
    return (CodeFacts){counts[1],     counts[2],     counts[3],
                       counts[4] > 0, counts[5] > 0, counts[1] ? count_recoveries(ptx) : 0};
}

GBytes *code_plan(const Operation *operation, const CheckedCode *own, const CheckedCode *rival) {
    g_autoptr(Constants) constants = constants_new();
    constants_add_ptx(constants, own->probe->ptx);
    if (rival->probe)
        constants_add_ptx(constants, rival->probe->ptx);
    constants_add_lists(constants, own->benchmark->source->text);
    return hostile_plan(&operation->signature.types, &operation->domain, constants);
}
