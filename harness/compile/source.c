#include "compile/source.h"

#include "base/paths.h"
#include "compile/header.h"
#include "compile/toolkit.h"

#include <string.h>

enum { SOURCE_LIMIT = 4 << 20 };

typedef struct {
    Source *source;
    GHashTable *spellings; /* the path that an #include's name leads to, or "" if there are several */
    bool computed;
} IncludeScan;

static void reach(IncludeScan *scan, const char *folder, const char *name) {
    const char *path = header_find(folder, name);
    if (!path)
        return;
    const char *earlier = g_hash_table_lookup(scan->spellings, name);
    g_hash_table_insert(scan->spellings, g_strdup(name),
                        (gpointer)(!earlier || g_str_equal(earlier, path) ? path : ""));
    if (!g_ptr_array_find_with_equal_func(scan->source->headers, path, g_str_equal, NULL))
        g_ptr_array_add(scan->source->headers, (gpointer)path);
}

/* NVRTC lists no dependencies. Following every #include, whatever #if it is under, finds at least them. */
static void follow(IncludeScan *scan, const char *folder, const char *const *names) {
    for (; *names; names++) {
        scan->computed |= !**names;
        reach(scan, folder, *names);
        EACH (const char, searched, scan->source->folders)
            reach(scan, searched, *names);
    }
}

static void keep_unmarked(Source *source, GHashTable *spellings) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new(), texts = g_strv_builder_new();
    g_autoptr(GList) all = g_hash_table_get_keys(spellings);
    for (const GList *name = all; name; name = name->next) {
        const char *path = g_hash_table_lookup(spellings, name->data),
                   *text = *path ? header_read(path)->unmarked : NULL;
        if (!text)
            continue;
        g_autofree char *quoted = source_quote(path),
                        *placed = g_strdup_printf("#line 1 \"%s\"\n%s\n", quoted, text);
        g_strv_builder_add(names, name->data);
        g_strv_builder_add(texts, placed);
        g_ptr_array_add(source->folders, g_path_get_dirname(path));
    }
    source->unmarked_names = g_strv_builder_end(names);
    source->unmarked_texts = g_strv_builder_end(texts);
}

static void find_headers(Source *source) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *standard = g_build_filename(paths_bench(), "warpmark", "std", NULL);
    g_autoptr(GHashTable) spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) includes = includes_in(source->text);
    IncludeScan scan = {source, spellings, false};
    g_ptr_array_add(source->folders, standard);
    follow(&scan, source->folder, (const char *const *)includes);
    for (guint i = 0; i < source->headers->len; i++) {
        const char *path = source->headers->pdata[i];
        const Header *header = header_read(path);
        g_autofree char *folder = g_path_get_dirname(path);
        g_ptr_array_add(source->identities, g_strdup(header->identity));
        g_checksum_update(sum, (const guchar *)path, (gssize)strlen(path) + 1);
        g_checksum_update(sum, (const guchar *)header->digest, -1);
        follow(&scan, folder, (const char *const *)header->includes);
    }
    g_ptr_array_steal_index(source->folders, source->folders->len - 1);
    keep_unmarked(source, spellings);
    source->digest = scan.computed ? NULL : g_strdup(g_checksum_get_string(sum));
}

Source *source_new(const char *name, const char *path, const char *text, char *const *include_folders) {
    Source *source = g_new0(Source, 1);
    g_autofree char *folder = g_path_get_dirname(path);
    source->name = g_strdup(name);
    source->path = g_strdup(path);
    source->folder = g_canonicalize_filename(folder, NULL);
    source->text = g_strdup(text);
    source->folders = g_ptr_array_new_with_free_func(g_free);
    source->headers = g_ptr_array_new();
    source->identities = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(source->folders, g_strdup(paths_bench()));
    g_ptr_array_add(source->folders, g_strdup(source->folder));
    for (; include_folders && *include_folders; include_folders++)
        g_ptr_array_add(source->folders, g_canonicalize_filename(*include_folders, NULL));
    g_ptr_array_add(source->folders, g_strdup(paths_harness()));
    /* Compilers in two threads may each be reading the harness's headers. */
    G_LOCK_DEFINE_STATIC(headers);
    G_LOCK(headers);
    find_headers(source);
    G_UNLOCK(headers);
    return source;
}

Source *source_read(const char *name, const char *path, char *const *include_folders, GError **error) {
    g_autofree char *text = read_text(path, SOURCE_LIMIT, error);
    return text ? source_new(name, path, text, include_folders) : NULL;
}

void source_free(Source *source) {
    g_free(source->name);
    g_free(source->path);
    g_free(source->folder);
    g_free(source->text);
    g_strfreev(source->expressions);
    g_ptr_array_unref(source->folders);
    g_ptr_array_unref(source->headers);
    g_ptr_array_unref(source->identities);
    g_strfreev(source->unmarked_names);
    g_strfreev(source->unmarked_texts);
    g_free(source->digest);
    g_free(source);
}

bool source_is_current(const Source *source) {
    for (guint i = 0; i < source->headers->len; i++) {
        g_autofree char *identity = toolkit_identity(source->headers->pdata[i]);
        if (!g_str_equal(identity, source->identities->pdata[i]))
            return false;
    }
    return source->digest != NULL;
}

char *source_quote(const char *text) {
    GString *quoted = g_string_new(NULL);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            g_string_append_c(quoted, '\\');
        g_string_append_c(quoted, g_ascii_iscntrl(*text) ? ' ' : *text);
    }
    return g_string_free(quoted, FALSE);
}
