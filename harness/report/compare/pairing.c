#include "report/compare/pairing.h"

static void pair_free(Pair *pair) {
    g_free(pair->benchmark);
    g_free(pair->label);
    g_free(pair);
}

/* Builds that `section` does not compare are left out, but for the architecture. */
static char *identity(const Section *section, const cJSON *result, bool with_threads) {
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%s\n%s\n%s", json_text(result, "benchmark"), json_text(result, "variant"),
                    json_text(result, "source"));
    const cJSON *param = NULL, *params = json_object(result, "params");
    cJSON_ArrayForEach (param, params) {
        g_autofree char *value = json_scalar(param);
        bool counts = g_str_equal(param->string, "threads")
                          ? with_threads
                          : g_str_equal(param->string, "arch") || !param_is_incidental(param->string) ||
                                section_varies(section, param->string);
        if (counts)
            g_string_append_printf(key, "\n%s=%s", param->string, value);
    }
    return g_string_free(key, FALSE);
}

/* Gives each pair that lacks one a result from `unmatched`, and takes it out of there. */
static void match(const Section *section, const GPtrArray *pairs, GPtrArray *unmatched, bool with_threads) {
    g_autoptr(GHashTable) waiting =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    EACH (Pair, pair, pairs) {
        g_autofree char *key = identity(section, pair->before, with_threads);
        GQueue *queue = g_hash_table_lookup(waiting, key);
        if (!queue)
            g_hash_table_insert(waiting, g_steal_pointer(&key), queue = g_queue_new());
        if (!pair->after)
            g_queue_push_tail(queue, pair);
    }
    guint left = 0;
    EACH (cJSON, result, unmatched) {
        g_autofree char *key = identity(section, result, with_threads);
        GQueue *queue = g_hash_table_lookup(waiting, key);
        Pair *pair = queue ? g_queue_pop_head(queue) : NULL;
        if (pair)
            pair->after = result;
        else
            unmatched->pdata[left++] = result;
    }
    g_ptr_array_set_size(unmatched, (gint)left);
}

static Pair *pair_new(const Section *section, const cJSON *before, const cJSON *after) {
    const cJSON *either = before ? before : after;
    return g_memdup2(&(Pair){g_strdup(json_text(either, "benchmark")),
                             result_label(section, either, LABEL_ALL, NULL), before, after},
                     sizeof(Pair));
}

static void pair_sections(GPtrArray *pairs, Section *before, Section *after) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new(), own = g_ptr_array_new(), unmatched = g_ptr_array_new();
    if (before)
        g_ptr_array_add(parts, before);
    if (after) {
        g_ptr_array_add(parts, after);
        g_ptr_array_extend(unmatched, after->results, NULL, NULL);
    }
    g_autoptr(Section) joined = section_joined("", parts, false);
    for (guint i = 0; before && i < before->results->len; i++)
        g_ptr_array_add(own, pair_new(joined, before->results->pdata[i], NULL));
    match(joined, own, unmatched, true);
    match(joined, own, unmatched, false);
    g_ptr_array_extend(pairs, own, NULL, NULL);
    EACH (const cJSON, result, unmatched)
        g_ptr_array_add(pairs, pair_new(joined, NULL, result));
}

GPtrArray *pairs_of(const cJSON *old_file, const cJSON *new_file) {
    GPtrArray *pairs = g_ptr_array_new_with_free_func((GDestroyNotify)pair_free);
    g_autoptr(GPtrArray) olds = sections_of(old_file), news = sections_of(new_file);
    g_autoptr(GHashTable) unpaired = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (Section, section, news)
        g_hash_table_insert(unpaired, (gpointer)section_key(section), section);
    EACH (Section, section, olds) {
        pair_sections(pairs, section, g_hash_table_lookup(unpaired, section_key(section)));
        g_hash_table_remove(unpaired, section_key(section));
    }
    EACH (Section, section, news)
        if (g_hash_table_contains(unpaired, section_key(section)))
            pair_sections(pairs, NULL, section);
    return pairs;
}
