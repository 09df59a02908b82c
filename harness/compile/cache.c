#include "compile/cache.h"

#include <string.h>

enum { CHECK_LENGTH = 32 };

char *cache_key(const char *const *parts) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (; *parts; parts++)
        g_checksum_update(sum, (const guchar *)*parts, (gssize)strlen(*parts) + 1);
    return g_strdup(g_checksum_get_string(sum));
}

static char *entry_path(const char *key) {
    return g_build_filename(g_get_user_cache_dir(), "warpmark", key, NULL);
}

GBytes *cache_read(const char *key) {
    g_autofree char *path = entry_path(key), *entry = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &entry, &size, NULL) || size < CHECK_LENGTH)
        return NULL;
    g_autoptr(GBytes) bytes = g_bytes_new(entry + CHECK_LENGTH, size - CHECK_LENGTH);
    g_autofree char *check = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes);
    return memcmp(check, entry, CHECK_LENGTH) == 0 ? g_steal_pointer(&bytes) : NULL;
}

void cache_write(const char *key, GBytes *bytes) {
    g_autofree char *path = entry_path(key), *folder = g_path_get_dirname(path);
    g_autofree char *check = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes);
    g_autoptr(GString) entry = g_string_new(check);
    g_string_append_len(entry, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents_full(path, entry->str, (gssize)entry->len,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600, NULL);
}
