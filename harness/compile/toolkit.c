#include "compile/toolkit.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

/* In the environment, so that the workers follow it too. */
#define PREFERRED "WARPMARK_TOOLKIT"

static const char *const LIBRARY_FOLDERS[] = {"lib64",
                                              "lib",
                                              "targets/x86_64-linux/lib",
                                              "targets/sbsa-linux/lib",
                                              "extras/CUPTI/lib64",
                                              "lib/x86_64-linux-gnu",
                                              "lib/aarch64-linux-gnu",
                                              NULL};

/* The architectures that each NVRTC takes, from its release notes. */
static const struct {
    const char *file;
    int major, oldest, newest;
} NVRTC[] = {{"libnvrtc.so.13", 13, 75, G_MAXINT},
             {"libnvrtc.so.12", 12, 50, 121},
             {"libnvrtc.so.11.2", 11, 35, 90},
             {"libnvrtc.so.10.2", 10, 30, 75}};

static GStrv roots(void) {
    g_autoptr(GString) path = g_string_new(g_getenv(PREFERRED));
    const char *chosen = g_getenv("WARPMARK_CUDA_PATH"), *home = g_getenv("CUDA_HOME");
    if (chosen)
        g_string_append_printf(path, ":%s", chosen);
    else
        g_string_append_printf(path, ":%s:%s:/usr/local/cuda:/usr", CUDA_ROOTS, home ? home : "");
    return g_strsplit(path->str, ":", 0);
}

static const char *existing(const char *root, const char *folder, const char *file) {
    g_autofree char *path = g_build_filename(root, folder, file, NULL);
    return *root && g_file_test(path, G_FILE_TEST_EXISTS) ? g_intern_string(path) : NULL;
}

static const char *find(const char *const *folders, const char *const *files) {
    g_auto(GStrv) all = roots();
    const char *found = NULL;
    for (char **root = all; *root && !found; root++)
        for (const char *const *file = files; *file && !found; file++)
            for (const char *const *folder = folders; *folder && !found; folder++)
                found = existing(*root, *folder, *file);
    return found;
}

bool toolkit_prefer(char *const *folders, GError **error) {
    g_autoptr(GString) all = g_string_new(NULL);
    for (; folders && *folders; folders++) {
        g_autofree char *absolute = g_canonicalize_filename(*folders, NULL);
        g_setenv(PREFERRED, absolute, TRUE);
        const char *nvrtc = toolkit_nvrtc(0);
        if (!nvrtc || !g_str_has_prefix(nvrtc, absolute))
            return FAIL(error, ERROR_INPUT, "%s is no CUDA toolkit: it holds no NVRTC library", *folders);
        g_setenv(PREFERRED, g_string_append(g_string_append(all, all->len ? ":" : ""), absolute)->str, TRUE);
    }
    return true;
}

const char *toolkit_nvrtc(int arch) {
    const char *files[G_N_ELEMENTS(NVRTC) + 1] = {NULL};
    for (gsize i = 0, count = 0; i < G_N_ELEMENTS(NVRTC); i++)
        if (arch == 0 || (arch >= NVRTC[i].oldest && arch <= NVRTC[i].newest))
            files[count++] = NVRTC[i].file;
    return find(LIBRARY_FOLDERS, files);
}

int toolkit_nvrtc_major(const char *library) {
    for (gsize i = 0; i < G_N_ELEMENTS(NVRTC); i++)
        if (g_str_has_suffix(library, NVRTC[i].file))
            return NVRTC[i].major;
    return 0;
}

const char *toolkit_include(const char *library) {
    static const char *const folders[] = {"../include", "../targets/x86_64-linux/include",
                                          "../targets/sbsa-linux/include", "../../include"};
    g_autofree char *beside = g_path_get_dirname(library);
    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++)
        if (existing(beside, folders[i], "cuda_fp16.h"))
            return existing(beside, folders[i], NULL);
    return NULL;
}

static const char *program(const char *name) {
    const char *found = find((const char *[]){"bin", NULL}, (const char *[]){name, NULL});
    g_autofree char *on_path = found ? NULL : g_find_program_in_path(name);
    return found ? found : g_intern_string(on_path);
}

const char *toolkit_nvcc(void) { return program("nvcc"); }
const char *toolkit_nvdisasm(void) { return program("nvdisasm"); }

const char *toolkit_cupti(void) {
    return find(LIBRARY_FOLDERS, (const char *[]){"libcupti.so.13", "libcupti.so.12", NULL});
}

char *toolkit_identity(const char *path) {
    GStatBuf status = {0};
    g_stat(path, &status);
    return g_strdup_printf("%s %ld %ld.%ld", path, status.st_size, status.st_mtim.tv_sec,
                           status.st_mtim.tv_nsec);
}
