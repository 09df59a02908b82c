#include "base/paths.h"

#include "base/base.h"

#define INSTALLED_REFERENCES PKGLIBEXECDIR "/references.so"

static const char *kept(char *path) {
    const char *interned = g_intern_string(path);
    g_free(path);
    return interned;
}

const char *paths_program(void) { return kept(g_file_read_link("/proc/self/exe", NULL)); }

const char *paths_references(void) {
    g_autofree char *folder = g_path_get_dirname(paths_program());
    const char *beside = kept(g_build_filename(folder, "references.so", NULL));
    return g_file_test(beside, G_FILE_TEST_EXISTS) ? beside : INSTALLED_REFERENCES;
}

static bool is_installed(void) {
    return g_str_equal(paths_references(), INSTALLED_REFERENCES) &&
           g_file_test(INSTALLED_REFERENCES, G_FILE_TEST_EXISTS);
}

static const char *data(const char *name) {
    return kept(g_build_filename(is_installed() ? PKGDATADIR : SOURCE_DIR, name, NULL));
}

/* Once the source tree is gone, anyone might put a program where it was. */
const char *paths_fetched_cuda(void) { return is_installed() ? PKGLIBEXECDIR "/cuda" : SOURCE_DIR "/.cuda"; }

const char *paths_bench(void) { return data("bench"); }
const char *paths_harness(void) { return data("harness"); }
const char *paths_plots(void) { return data("plots"); }
const char *paths_results(void) { return data("results"); }
