#include "sources.h"

#include "base/texts.h"
#include "frozen.h"
#include "json.h"

#include <string.h>

#define CORPUS "tests/trust/corpus"
#define SECTION "WM_BENCHMARK"

static bool append_flat(GString *flat, const char *path, GPtrArray *seen, GError **error) {
    guint known = seen->len;
    if (texts_place(seen, g_canonicalize_filename(path, NULL)) < known)
        return true;
    g_autofree char *text = read_text(path, LARGEST_FILE, error), *folder = g_path_get_dirname(path);
    if (!text)
        return false;
    /* Text and the names of headers take turns. */
    g_auto(GStrv) parts = g_regex_split(regex("^#include \"(.*)\"\n"), text, 0);
    for (guint i = 0; parts[i]; i++) {
        g_autofree char *part =
            i % 2 ? g_build_filename(folder, parts[i], NULL) : replaced(parts[i], "^#pragma once\n", "");
        if (i % 2 == 0)
            g_string_append(flat, part);
        else if (!append_flat(flat, part, seen, error))
            return false;
    }
    return true;
}

char *read_flat(const char *tree, const char *path, GError **error) {
    g_autofree char *whole = g_build_filename(tree, path, NULL);
    g_autoptr(GPtrArray) seen = texts_new();
    GString *flat = g_string_new(NULL);
    return g_string_free(flat, !append_flat(flat, whole, seen, error));
}

char *origin_reference(const Origin *origin, const char *tree, GError **error) {
    g_autofree char *path = origin->in_corpus ? g_strdup(CORPUS "/reference.c")
                                              : g_build_filename("bench", origin->family, "reference.c", NULL);
    return read_flat(tree, path, error);
}

static void origin_free(Origin *origin) {
    g_free(origin->name);
    g_free(origin->point);
    g_free(origin->family);
    unit_free(origin->unit);
    g_ptr_array_unref(origin->left_out);
    g_free(origin);
}

/* Takes over the text. */
static Origin *origin_add(GPtrArray *origins, const char *family, const char *point, char *text) {
    Origin *origin = g_new0(Origin, 1);
    *origin = (Origin){NULL, g_strdup(point), g_strdup(family), unit_new(text), texts_new()};
    freeze(origin->unit);
    EACH (const Node, root, origin->unit->roots)
        if (node_is(root, NODE_STATEMENT, "WM_KNOWN_WRONG"))
            g_ptr_array_add(origin->left_out, g_strdup(statement_owner(root)));
    g_ptr_array_add(origins, origin);
    return origin;
}

static GPtrArray *stems_in(const char *tree, const char *folder) {
    g_autofree char *path = g_build_filename(tree, folder, NULL);
    g_autoptr(GPtrArray) names = folder_names(path);
    GPtrArray *stems = texts_new();
    EACH (const char, name, names)
        if (g_str_has_suffix(name, ".cu"))
            g_ptr_array_add(stems, g_strndup(name, strlen(name) - strlen(".cu")));
    return stems;
}

/* A topic is a preamble and then sections of one variant, each of which makes a benchmark with the preamble. */
static bool add_topic(GPtrArray *origins, const char *tree, const char *topic, GError **error) {
    g_autofree char *path = g_strdup_printf(CORPUS "/%s.cu", topic), *text = read_flat(tree, path, error);
    if (!text)
        return false;
    g_auto(GStrv) sections = g_regex_split(regex("^" SECTION), text, 0);
    for (guint i = 1; sections[i]; i++) {
        g_autofree char *variant = replaced(sections[i], "(?s)\\A.*WM_VARIANT\\((\\w+)\\).*", "\\1");
        Origin *origin =
            origin_add(origins, "corpus", "", g_strconcat(sections[0], SECTION, sections[i], NULL));
        origin->name = g_strjoin("/", "corpus", topic, variant, NULL);
        origin->in_corpus = true;
    }
    return true;
}

typedef struct {
    GRand *random;
    GString *point;
} Chooser;

static gboolean choose_value(const GMatchInfo *match, GString *text, gpointer data) {
    const Chooser *chooser = data;
    g_autofree char *macro = g_match_info_fetch(match, 1), *list = g_match_info_fetch(match, 2);
    g_auto(GStrv) words = split_list(list);
    gint32 count = (gint32)g_strv_length(words);
    const char *value = words[g_rand_int_range(chooser->random, 1, count)];
    g_string_append_printf(text, "%s(%s, %s)", macro, words[0], value);
    if (count > 2)
        g_string_append_printf(chooser->point, " %s=%s", words[0], value);
    return FALSE;
}

/* A variant that exceeds its documented bound is not marked in its file, but the kept run has it. */
static void leave_out_blamed(Origin *origin, const char *benchmark, const cJSON *kept_run) {
    const cJSON *result = NULL;
    cJSON_ArrayForEach (result, json_member(kept_run, "results"))
        if (g_str_equal(json_text(result, "benchmark"), benchmark) &&
            among(json_text(result, "status"), "differs wrong"))
            g_ptr_array_add(origin->left_out, g_strdup(json_text(result, "variant")));
}

static bool add_family(GPtrArray *origins, const char *tree, const char *family, GRand *random,
                       const cJSON *kept_run, GError **error) {
    g_autofree char *folder = g_build_filename("bench", family, NULL);
    g_autoptr(GPtrArray) stems = stems_in(tree, folder);
    EACH (const char, stem, stems) {
        g_autofree char *path = g_strdup_printf("%s/%s.cu", folder, stem), *text = read_flat(tree, path, error);
        if (!text)
            return false;
        g_autoptr(GString) point = g_string_new(NULL);
        g_autofree char *benchmark = g_strjoin("/", family, stem, NULL),
                        *linked =
                            replaced(text, "^(WM_(?:OWN_)?REFERENCE\\([^\")]*)\\)", "\\1, \"-lmpfr -lgmp\")");
        char *narrowed = g_regex_replace_eval(regex("^(WM_PARAM|WM_TYPE_PARAM|WM_SWEEP)\\(([^)]*)\\)"), linked,
                                              -1, 0, 0, choose_value, &(Chooser){random, point}, NULL);
        Origin *origin = origin_add(origins, family, point->str, narrowed);
        origin->name = g_strconcat("catalog/", benchmark, NULL);
        leave_out_blamed(origin, benchmark, kept_run);
    }
    return true;
}

GPtrArray *origins_read(const char *tree, GRand *random, GError **error) {
    g_autoptr(GPtrArray) origins = g_ptr_array_new_with_free_func((GDestroyNotify)origin_free);
    g_autofree char *bench = g_build_filename(tree, "bench", NULL),
                    *kept = g_build_filename(tree, "results", "h100.json", NULL);
    g_autoptr(GPtrArray) topics = stems_in(tree, CORPUS), families = folder_names(bench);
    g_autoptr(cJSON) kept_run = json_read(kept, error);
    if (!kept_run)
        return NULL;
    EACH (const char, topic, topics)
        if (!add_topic(origins, tree, topic, error))
            return NULL;
    EACH (const char, family, families)
        if (!add_family(origins, tree, family, random, kept_run, error))
            return NULL;
    return g_steal_pointer(&origins);
}
