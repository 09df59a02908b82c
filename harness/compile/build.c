#include "compile/build.h"

#include "compile/toolkit.h"

#include <string.h>

bool build_uses_nvcc(const Build *build) { return g_strcmp0(build->compiler, "nvcc") == 0; }
bool build_is_debug(const Build *build) { return g_strcmp0(build->opt, "debug") == 0; }

const char *build_tool(const Build *build, GError **error) {
    const char *tool = build_uses_nvcc(build) ? toolkit_nvcc() : toolkit_nvrtc(build->arch);
    if (!tool && build_uses_nvcc(build))
        return FAIL_NULL(error, ERROR_MACHINE, "nvcc was not found; it comes with the CUDA Toolkit");
    if (!tool)
        return FAIL_NULL(error, ERROR_MACHINE, "no NVRTC was found that compiles for sm_%d%s: " NVRTC_REMEDY,
                         build->arch,
                         build->arch < 35   ? " (it takes CUDA 10.2)"
                         : build->arch < 50 ? " (it takes CUDA 11)"
                         : build->arch < 75 ? " (it takes CUDA 12)"
                                            : "");
    return tool;
}

GPtrArray *build_options(const Build *build, bool ptx_only) {
    GPtrArray *options = g_ptr_array_new_with_free_func(g_free);
    /* NVRTC 10.2 stops at PTX, which the driver assembles. */
    bool old = !build_uses_nvcc(build) && toolkit_nvrtc_major(toolkit_nvrtc(build->arch)) < 11;
    bool assembles = !ptx_only && !old;
    g_ptr_array_add(options, g_strdup_printf("-arch=%s_%d", assembles ? "sm" : "compute", build->arch));
    if (old)
        g_ptr_array_add(options, g_strdup("-std=c++14"));
    if (assembles)
        g_ptr_array_add(options, g_strdup("--ptxas-options=-v"));
    if (assembles && build->opt)
        g_ptr_array_add(options, build_is_debug(build) ? g_strdup("-G")
                                                       : g_strdup_printf("--ptxas-options=-O%s", build->opt));
    if (g_strcmp0(build->fast_math, "on") == 0)
        g_ptr_array_add(options, g_strdup("--use_fast_math"));
    for (char *const *flag = build->flags; flag && *flag; flag++)
        g_ptr_array_add(options, g_strdup(*flag));
    g_auto(GStrv) own = g_strsplit(build->own_flags ? build->own_flags : "", " ", 0);
    for (char **flag = own; *flag; flag++)
        if (**flag && !g_ptr_array_find_with_equal_func(options, *flag, g_str_equal, NULL))
            g_ptr_array_add(options, g_strdup(*flag));
    return options;
}

void build_append_defines(GString *text, const Build *build) {
    for (char *const *define = build->defines; define && *define; define++) {
        int name = (int)strcspn(*define, "=");
        g_string_append_printf(text, "#define %.*s %s\n", name, *define,
                               (*define)[name] ? *define + name + 1 : "1");
    }
}

/* The defines follow the harness's headers, so that -DN=4 cannot rewrite a template's parameter there. */
char *build_text(const Build *build, const Source *source, const char *before, const char *after) {
    GString *text = g_string_new(before);
    build_append_defines(text, build);
    g_autofree char *path = source_quote(source->path);
    g_string_append_printf(text, "#line 1 \"%s\"\n%s\n\n#line 1 \"warpmark's kernels\"\n%s", path, source->text,
                           after);
    return g_string_free(text, FALSE);
}
