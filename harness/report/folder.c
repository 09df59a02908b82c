#include "report/folder.h"

#include "base/paths.h"
#include "report/text.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#define MANIFEST ".warpmark-report"

Scratch *folder_stage(const char *folder, GError **error) {
    g_autofree char *stage = g_build_filename(folder, ".warpmark-XXXXXX", NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0 || !g_mkdtemp(stage))
        return FAIL_NULL(error, ERROR_INPUT, "cannot write in the folder %s: %s", folder, g_strerror(errno));
    return g_steal_pointer(&stage);
}

bool stage_put(const Scratch *stage, const char *name, const char *text, GError **error) {
    g_autofree char *path = g_build_filename(stage, name, NULL);
    return write_file(path, text, -1, error);
}

char *read_asset(const char *name, GError **error) {
    g_autofree char *path = g_build_filename(paths_plots(), name, NULL);
    return read_text(path, G_MAXINT, error);
}

/* A file's line in the manifest; NULL unless it is a plain file. */
static char *entry_for(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GStatBuf status;
    g_autoptr(GMappedFile) file =
        g_lstat(path, &status) == 0 && S_ISREG(status.st_mode) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    if (!file)
        return NULL;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes);
    return g_strconcat(name, "\t", sum, NULL);
}

typedef struct {
    GHashTable *entries, *names;
} Manifest;

static void manifest_read(const Manifest *manifest, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (char **line = lines; *line; line++) {
        g_hash_table_add(manifest->entries, g_strdup(*line));
        g_hash_table_add(manifest->names, g_strndup(*line, strcspn(*line, "\t")));
    }
}

static bool is_unchanged(const Manifest *manifest, const char *folder, const char *name) {
    g_autofree char *entry = g_hash_table_contains(manifest->names, name) ? entry_for(folder, name) : NULL;
    /* A manifest may also give a name alone. */
    return entry &&
           (g_hash_table_contains(manifest->entries, entry) || g_hash_table_contains(manifest->entries, name));
}

static bool check_replaceable(const Manifest *manifest, const char *folder, const char *name, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GStatBuf status;
    if (g_lstat(path, &status) != 0 || is_unchanged(manifest, folder, name))
        return true;
    return FAIL(error, ERROR_INPUT, "%s %s: move it, or choose another folder", path,
                g_hash_table_contains(manifest->names, name) ? "has changed since a report wrote it"
                                                             : "exists, and no report wrote it");
}

static void remove_stale(const Manifest *manifest, const char *folder, const Scratch *stage) {
    g_autoptr(GPtrArray) present = folder_names(folder);
    EACH (const char, name, present) {
        g_autofree char *path = g_build_filename(folder, name, NULL),
                        *fresh = g_build_filename(stage, name, NULL);
        if (!g_file_test(fresh, G_FILE_TEST_EXISTS) && is_unchanged(manifest, folder, name))
            g_unlink(path);
    }
}

static bool move_all(const GPtrArray *names, const Scratch *stage, const char *folder, GError **error) {
    EACH (const char, name, names) {
        g_autofree char *from = g_build_filename(stage, name, NULL), *to = g_build_filename(folder, name, NULL);
        if (g_rename(from, to) != 0)
            return FAIL(error, ERROR_INPUT, "cannot write %s: %s", to, g_strerror(errno));
    }
    return true;
}

bool folder_publish(const char *folder, const Scratch *stage, GError **error) {
    g_autofree char *path = g_build_filename(folder, MANIFEST, NULL),
                    *earlier = read_text(path, G_MAXINT, NULL);
    g_autoptr(GHashTable) entries = names_new(), known = names_new();
    Manifest manifest = {entries, known};
    manifest_read(&manifest, earlier ? earlier : "");
    g_autoptr(GPtrArray) names = folder_names(stage);
    g_autoptr(GString) fresh = g_string_new(NULL);
    EACH (const char, name, names) {
        if (!check_replaceable(&manifest, folder, name, error))
            return false;
        g_autofree char *entry = entry_for(stage, name);
        g_string_append_printf(fresh, "%s\n", entry ? entry : name);
    }
    /* Meanwhile the manifest has both reports, so that a move that is cut short can be done again. */
    g_autofree char *both = g_strconcat(fresh->str, earlier, NULL);
    if (!write_file(path, both, -1, error))
        return false;
    remove_stale(&manifest, folder, stage);
    return move_all(names, stage, folder, error) && write_file(path, fresh->str, -1, error);
}
