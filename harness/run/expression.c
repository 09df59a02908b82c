#include "run/select.h"
#include "warpmark/abi.h"

#include <string.h>

enum { MOST_EXPRESSIONS = 64 };

/* Each of these costs compile time, so it is included only where its word appears. */
static const struct {
    const char *word, *lines;
} EXTRAS[] = {
    {"half|__h[a-z]|\\bh2?(sin|cos|exp|log|r?sqrt|rcp|rint|floor|ceil|trunc)", "#include <cuda_fp16.h>\n"},
    {"bfloat16", "#include <cuda_bf16.h>\ntypedef __nv_bfloat16 bfloat16;\n"},
    {"u?int128_t", "typedef __int128 int128_t;\ntypedef unsigned __int128 uint128_t;\n"},
    {"\\bu(int|short|long)\\b",
     "typedef unsigned int uint;\ntypedef unsigned short ushort;\ntypedef unsigned long ulong;\n"},
    {"std::", "#include <cmath>\n#include <cstdint>\n"},
};

/* The types are left to the compiler, which knows every spelling. */
static char *operand_names(const char *arguments, GError **error) {
    g_auto(GStrv) parts = split_list(arguments);
    g_autoptr(GRegex) declaration =
        g_regex_new("^[A-Za-z_][\\w: \t]*[ \t]([A-Za-z_]\\w{0,30})$", G_REGEX_RAW, 0, NULL);
    static const char *const keywords[] = {"char",   "short",    "int",      "long", "float",
                                           "double", "unsigned", "__int128", NULL};
    if (g_strv_length(parts) > WM_MAX_OPERANDS)
        return FAIL_NULL(error, ERROR_INPUT, "--args has %u arguments, and the limit is %d",
                         g_strv_length(parts), WM_MAX_OPERANDS);
    g_autoptr(GString) names = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        g_autoptr(GMatchInfo) match = NULL;
        g_autofree char *name =
            g_regex_match(declaration, *part, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
        if (strpbrk(*part, "*&["))
            return FAIL_NULL(error, ERROR_INPUT,
                             "--args takes values, and '%s' is none: write a memory operation in a .cu file",
                             *part);
        if (!name || g_strv_contains(keywords, name))
            return FAIL_NULL(error, ERROR_INPUT,
                             "in --args, '%s' is not a type and a name, as in 'float x, int n'", *part);
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", name);
    }
    return g_strdup(names->str);
}

static void append_includes(GString *text, const char *arguments, char *const *expressions) {
    g_autofree char *all = g_strjoinv(" ", (char **)expressions),
                    *words = g_strconcat(arguments, " ", all, NULL);
    g_string_append(text, "#include <float.h>\n#include <limits.h>\n#include <math.h>\n#include <stdint.h>\n");
    for (gsize i = 0; i < G_N_ELEMENTS(EXTRAS); i++)
        if (g_regex_match_simple(EXTRAS[i].word, words, 0, 0))
            g_string_append(text, EXTRAS[i].lines);
}

Source *expression_source(const char *arguments, char *const *expressions, char *const *include_folders,
                          GError **error) {
    guint count = g_strv_length((char **)expressions);
    if (count > MOST_EXPRESSIONS)
        return FAIL_NULL(error, ERROR_INPUT, "there are %u expressions, and the limit is %d", count,
                         MOST_EXPRESSIONS);
    for (guint i = 0; i < count; i++) {
        if (!g_utf8_validate(expressions[i], -1, NULL) || !expressions[i][strspn(expressions[i], " \t\r\n;")])
            return FAIL_NULL(error, ERROR_INPUT, "expression %u is empty, or is not UTF-8", i + 1);
        if (g_strv_contains((const char *const *)expressions + i + 1, expressions[i]))
            return FAIL_NULL(error, ERROR_INPUT, "the expression '%s' is given twice", expressions[i]);
    }
    g_autofree char *names = operand_names(arguments, error), *title = source_quote(arguments);
    if (!names)
        return NULL;

    g_autoptr(GString) text = g_string_new(NULL);
    append_includes(text, arguments, expressions);
    g_string_append_printf(
        text, "WM_BENCHMARK(\"%s\")\nWM_OPERANDS(\"%s\")\n#line 1 \"--args\"\ntypedef void WmArguments(%s);\n",
        title, names, arguments);
    for (guint i = 0; i < count; i++) {
        /* A pasted statement often brings its semicolon. */
        g_autofree char *body = g_strchomp(g_strdup(expressions[i]));
        int length = (int)strlen(body) - (int)g_str_has_suffix(body, ";");
        g_string_append_printf(text,
                               "__device__ auto wm_e%u(%s) { return\n#line 1 \"expression %u\"\n%.*s%s; }\n",
                               i + 1, arguments, i + 1, length, body, strstr(body, "//") ? "\n" : "");
    }
    g_string_append(text, "#line 1 \"expressions\"\n");
    for (guint i = 1; i <= count; i++)
        g_string_append_printf(text, "WM_VARIANT(wm_e%u)\n", i);
    Source *source = source_new("expressions", "expressions", text->str, include_folders);
    source->expressions = g_strdupv((char **)expressions);
    return source;
}
