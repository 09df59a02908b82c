#include "print.h"

char *print_benchmark(const Section *section) {
    GString *file = g_string_new(NULL);
    g_string_append_printf(file, "#include <warpmark.cuh>\n%sWM_BENCHMARK(\"%s\")\n", section->preamble,
                           section->name);
    if (!section->is_atomic) {
        g_string_append(file, "WM_OPERANDS(\"");
        EACH (const Range, range, section->ranges)
            g_string_append_printf(file, "%s%s", range == section->ranges->pdata[0] ? "" : ", ",
                                   range->operand);
        g_string_append(file, "\")\n");
    }
    /* Outside its timed domain, a subject may never end or may read past its table. */
    g_string_append_printf(file, "WM_DOMAIN(\"%s\")\n%s", section->domain, section->text);
    return g_string_free(file, FALSE);
}

static void append_replaced(GString *unit, const char *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *changed = g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
    g_string_append(unit, changed);
}

static void append_code(GString *unit, const char *text) { append_replaced(unit, text, "^WM_.*\n", ""); }

static void append_domain(GString *unit, const GPtrArray *ranges) {
    g_string_append_printf(
        unit,
        "struct Domain {\n"
        "    static constexpr int operands = %u;\n"
        "    template <int I, class T> static __forceinline__ __device__ T draw(plain::Random &random) {\n",
        ranges->len);
    for (guint i = 0; i < ranges->len; i++) {
        const Range *range = ranges->pdata[i];
        g_autofree char *line =
            g_strdup_printf("        if constexpr (I == %u) return plain::draw<T>(random, %s, %s);\n", i,
                            range->low, range->high);
        append_replaced(unit, line, "\\b2\\^(\\d+)", "plain::two_to(\\1)");
    }
    g_string_append(unit, "    }\n};\n");
}

static void append_point(GString *unit, const GPtrArray *settings) {
    g_string_append(unit, "struct Point : plain::DefaultPoint {\n");
    EACH (const Setting, setting, settings)
        g_string_append_printf(unit, "    static constexpr auto %s = %s;\n", setting->name, setting->value);
    g_string_append(unit, "};\n");
}

static void append_variant(GString *unit, const Section *section, const char *variant) {
    g_string_append_printf(
        unit,
        "struct Call_%s {\n"
        "    using Signature = decltype(%s);\n"
        "    template <class... T> static __forceinline__ __device__ auto call(T... x) { return %s(x...); }\n"
        "};\n"
        "bool has_%s = plain::",
        variant, variant, variant, variant);
    if (section->is_atomic)
        g_string_append_printf(unit, "enrol_atomic<Call_%s, Domain, Point>(\"%s\", \"%s\");\n", variant,
                               section->stem, variant);
    else
        g_string_append_printf(unit, "enrol_function<Call_%s, Domain>(\"%s\", \"%s\", %s);\n", variant,
                               section->stem, variant, section->may_reuse ? "true" : "false");
}

static void append_section(GString *unit, const Section *section) {
    g_autofree char *space = g_strdelimit(g_strdup(section->stem), "-", '_');
    g_string_append_printf(unit, "namespace %s {\n", space);
    append_code(unit, section->text);
    append_domain(unit, section->ranges);
    if (section->is_atomic)
        append_point(unit, section->settings);
    EACH (const char, variant, section->variants)
        append_variant(unit, section, variant);
    g_string_append(unit, "}\n\n");
}

char *print_unit(const Section *const *sections, guint count) {
    GString *unit = g_string_new("#include \"atomic.cuh\"\n#include \"function.cuh\"\n");
    append_code(unit, sections[0]->preamble);
    for (guint i = 0; i < count; i++)
        append_section(unit, sections[i]);
    return g_string_free(unit, FALSE);
}
