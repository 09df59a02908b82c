#include "compile/header.h"

#include "compile/toolkit.h"

#include <stdlib.h>
#include <string.h>

GStrv includes_in(const char *text) {
    static GRegex *directive;
    if (!directive)
        directive = g_regex_new(
            "(?:#[ \t]*include(?:_next)?|__has_include[ \t]*\\()[ \t]*(?:[<\"]([^>\"\n]+)[>\"]|[\\w\\\\/])",
            G_REGEX_RAW, 0, NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(directive, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_strv_builder_add(names, name ? name : "");
    }
    return g_strv_builder_end(names);
}

const char *header_find(const char *folder, const char *name) {
    g_autofree char *joined = g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
    if (!g_file_test(joined, G_FILE_TEST_IS_REGULAR))
        return NULL;
    g_autofree char *own_folder = g_path_get_dirname(joined), *file = g_path_get_basename(joined),
                    *real_folder = realpath(own_folder, NULL),
                    *path = real_folder ? g_build_filename(real_folder, file, NULL) : NULL;
    return g_intern_string(path);
}

static void header_free(Header *header) {
    g_strfreev(header->includes);
    g_free(header->digest);
    g_free(header->identity);
    g_free(header->unmarked);
    g_free(header);
}

const Header *header_read(const char *path) {
    static GHashTable *known;
    known = known ? known : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)header_free);
    g_autofree char *identity = toolkit_identity(path);
    Header *header = g_hash_table_lookup(known, path);
    if (header && g_str_equal(header->identity, identity))
        return header;
    g_hash_table_insert(known, g_strdup(path), header = g_new0(Header, 1));
    header->identity = g_steal_pointer(&identity);
    g_autofree char *text = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &text, &size, NULL))
        text = g_strdup("");
    header->includes = includes_in(text);
    header->digest = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)text, size);
    header->unmarked =
        g_str_has_prefix(text, BYTE_ORDER_MARK) ? g_strdup(text + strlen(BYTE_ORDER_MARK)) : NULL;
    return header;
}
