#include "figures.h"

#include <glib/gstdio.h>

bool folder_save(const Options *options, const char *name, const char *text, GError **error) {
    g_autofree char *path = g_build_filename(options->folder, name, NULL), *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0777);
    return write_file(path, text, -1, error);
}

cJSON *folder_read(const Options *options, const char *name, GError **error) {
    g_autofree char *path = g_build_filename(options->folder, name, NULL);
    return json_read(path, error);
}

void folder_forget_figures(const Options *options) {
    static const char *const NAMES[] = {PLAIN_FIGURES, WARPMARK_FIGURES, WARPMARK_TABLES, REPORT, TABLE};
    for (gsize i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *path = g_build_filename(options->folder, NAMES[i], NULL);
        g_unlink(path);
    }
}
