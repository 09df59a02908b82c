#include "run/select.h"

#include "base/paths.h"

#include <string.h>

static char *without_suffix(const char *path) { return g_strndup(path, strlen(path) - strlen(".cu")); }

static GPtrArray *catalog_names(void) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) families = folder_names(paths_bench());
    EACH (const char, family, families) {
        g_autofree char *folder = g_build_filename(paths_bench(), family, NULL);
        g_autoptr(GPtrArray) files = folder_names(folder);
        EACH (const char, file, files) {
            g_autofree char *path = g_build_filename(family, file, NULL);
            if (g_str_has_suffix(file, ".cu") && *file != '.')
                g_ptr_array_add(names, without_suffix(path));
        }
    }
    return names;
}

static const Source *named(const GPtrArray *sources, const char *name) {
    EACH (const Source, source, sources)
        if (g_str_equal(source->name, name))
            return source;
    return NULL;
}

/* A file's benchmark takes its name, without the folder, which would put a private path in the results. */
static bool add_file(const char *path, char *const *include_folders, GPtrArray *sources, GError **error) {
    g_autofree char *file = g_filename_display_basename(path), *stem = without_suffix(file),
                    *name = g_strdup(stem);
    for (int n = 2; named(sources, name); n++) {
        g_free(name);
        name = g_strdup_printf("%s (%d)", stem, n);
    }
    Source *source = source_read(name, path, include_folders, error);
    if (source)
        g_ptr_array_add(sources, source);
    return source != NULL;
}

static bool add_matches(const char *pattern, const GPtrArray *names, GPtrArray *sources, GError **error) {
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
    bool matched = false;
    EACH (const char, name, names) {
        g_ptr_array_add(known, g_path_get_dirname(name));
        g_ptr_array_add(known, g_strdup(name));
        g_ptr_array_add(known, g_path_get_basename(name));
        if (!pattern_matches(pattern, name))
            continue;
        matched = true;
        if (named(sources, name))
            continue;
        g_autofree char *path = g_strdup_printf("%s/%s.cu", paths_bench(), name);
        Source *source = source_read(name, path, NULL, error);
        if (!source)
            return false;
        source->in_catalog = true;
        g_ptr_array_add(sources, source);
    }
    if (!matched && g_file_test(pattern, G_FILE_TEST_EXISTS))
        return FAIL(error, ERROR_INPUT, "%s is no benchmark file: the name of one ends in .cu", pattern);
    return matched || fail_unknown(error, "benchmark", pattern, known);
}

bool select_sources(char *const *patterns, char *const *include_folders, GPtrArray *sources, GError **error) {
    g_autoptr(GPtrArray) names = catalog_names();
    if (!patterns || !*patterns)
        return add_matches("*", names, sources, error);
    for (; *patterns; patterns++)
        if (g_str_has_suffix(*patterns, ".cu") ? !add_file(*patterns, include_folders, sources, error)
                                               : !add_matches(*patterns, names, sources, error))
            return false;
    return true;
}
