#include "report/compare/pairing.h"

static void pair_free(CasePair *pair) {
    g_free(pair->benchmark);
    g_free(pair->label);
    g_free(pair);
}

/* Builds that `section` does not compare are left out, but for the architecture. */
static char *identity(const Section *section, const Result *result, bool with_threads) {
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%s\n%s\n%s", result->benchmark, result->variant, ORIGIN_NAMES[result->source]);
    EACH_IN (const Param, param, result->params) {
        const ParamSpec *spec = section_param_spec(section, param->name);
        bool counts = spec->role == ROLE_CHOSEN
                          ? with_threads
                          : spec == &BUILD_PARAMS[PARAM_ARCH] || !param_is_incidental(spec) ||
                                section_varies(section, param->name);
        if (counts)
            g_string_append_printf(key, "\n%s=%s", param->name, param->text);
    }
    return g_string_free(key, FALSE);
}

/* Gives each pair that lacks one a result from `unmatched`, and takes it out of there. */
static void match(const Section *section, const GPtrArray *pairs, GPtrArray *unmatched, bool with_threads) {
    g_autoptr(GHashTable) waiting =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    EACH (CasePair, pair, pairs) {
        g_autofree char *key = identity(section, pair->before, with_threads);
        GQueue *queue = g_hash_table_lookup(waiting, key);
        if (!queue)
            g_hash_table_insert(waiting, g_steal_pointer(&key), queue = g_queue_new());
        if (!pair->after)
            g_queue_push_tail(queue, pair);
    }
    guint left = 0;
    EACH (Result, result, unmatched) {
        g_autofree char *key = identity(section, result, with_threads);
        GQueue *queue = g_hash_table_lookup(waiting, key);
        CasePair *pair = queue ? g_queue_pop_head(queue) : NULL;
        if (pair)
            pair->after = result;
        else
            unmatched->pdata[left++] = result;
    }
    g_ptr_array_set_size(unmatched, (gint)left);
}

static CasePair *pair_new(const Section *section, const Result *before, const Result *after) {
    const Result *either = before ? before : after;
    return g_memdup2(
        &(CasePair){g_strdup(either->benchmark), result_label(section, either, LABEL_ALL, NULL), before, after},
        sizeof(CasePair));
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
    if (before)
        EACH (const Result, result, before->results)
            g_ptr_array_add(own, pair_new(joined, result, NULL));
    match(joined, own, unmatched, true);
    match(joined, own, unmatched, false);
    g_ptr_array_extend(pairs, own, NULL, NULL);
    EACH (const Result, result, unmatched)
        g_ptr_array_add(pairs, pair_new(joined, NULL, result));
}

GPtrArray *pairs_of(const ResultFile *old_file, const ResultFile *new_file) {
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
    EACH (CasePair, pair, pairs) {
        pair->old_file = old_file;
        pair->new_file = new_file;
    }
    return pairs;
}

Steadiness pair_steadiness(const CasePair *pair) {
    return MAX(result_steadiness(pair->before), result_steadiness(pair->after));
}

bool file_covers(const ResultFile *file, const ResultFile *other) {
    g_autoptr(GPtrArray) pairs = pairs_of(other, file);
    EACH (const CasePair, pair, pairs)
        if (!pair->after)
            return false;
    return true;
}
