#include "verdict.h"

#include "tokens.h"

void findings_free(Findings *findings) {
    g_hash_table_unref(findings->cases);
    g_ptr_array_unref(findings->files);
    g_free(findings);
}

static char *key_of(const char *benchmark, const char *variant) {
    return g_strjoin(" ", benchmark, variant, NULL);
}

static void add_results(Findings *findings, const cJSON *file) {
    g_autoptr(GHashTable) fresh = g_hash_table_new(NULL, NULL);
    cJSON *result = NULL;
    cJSON_ArrayForEach (result, json_member(file, "results")) {
        g_autofree char *key = key_of(json_text(result, "benchmark"), json_text(result, "variant"));
        GPtrArray *cases = g_hash_table_lookup(findings->cases, key);
        if (!g_hash_table_contains(fresh, cases)) {
            cases = g_ptr_array_new();
            g_hash_table_add(fresh, cases);
            g_hash_table_insert(findings->cases, g_steal_pointer(&key), cases);
        }
        g_ptr_array_add(cases, result);
    }
}

Findings *findings_read(const char *folder, const char *prefix, GError **error) {
    g_autoptr(Findings) findings = g_new0(Findings, 1);
    findings->files = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    findings->cases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) names = folder_names(folder);
    EACH (const char, name, names) {
        if (!g_str_has_prefix(name, prefix) || !g_str_has_suffix(name, ".json"))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        cJSON *file = json_read(path, error);
        if (!file)
            return NULL;
        g_ptr_array_add(findings->files, file);
        add_results(findings, file);
    }
    return g_steal_pointer(&findings);
}

static const GPtrArray *cases_of(const Findings *findings, const cJSON *file, const char *variant) {
    g_autofree char *key = key_of(json_text(file, "benchmark"), variant);
    return g_hash_table_lookup(findings->cases, key);
}

static const cJSON *first_with(const GPtrArray *cases, const char *statuses) {
    EACH (const cJSON, result, cases)
        if (among(json_text(result, "status"), statuses))
            return result;
    return NULL;
}

static bool have_same_code(const GPtrArray *cases, const GPtrArray *others) {
    bool same = others && others->len == cases->len;
    for (guint i = 0; same && i < cases->len; i++) {
        const char *digest = json_text(cases->pdata[i], "sass_digest");
        same = *digest && g_str_equal(digest, json_text(others->pdata[i], "sass_digest"));
    }
    return same;
}

/* All the inputs of a memory operation still leave out the orders in which threads may come. */
static bool agrees_on_whole_domain(const GPtrArray *cases) {
    EACH (const cJSON, result, cases) {
        const cJSON *check = json_member(result, "verification");
        if (!json_flag(check, "whole_domain") ||
            json_number(check, "mismatches") + json_number(check, "swept_mismatches") > 0 ||
            g_str_equal(json_text(result, "kind"), "memory"))
            return false;
    }
    return true;
}

Verdict verdict_of(const Findings *findings, const cJSON *file, const cJSON *variant, bool listed,
                   const cJSON **telling) {
    const char *role = json_text(variant, "role");
    const GPtrArray *cases = cases_of(findings, file, json_text(variant, "name")),
                    *original = g_str_equal(role, "original")
                                    ? cases
                                    : cases_of(findings, file, json_text(variant, "original"));
    *telling = NULL;
    if (!cases)
        return VERDICT_NOT_RUN;
    const cJSON *caught = first_with(cases, "wrong differs"),
                *other = first_with(cases, "failed folded known_wrong skipped");
    *telling = caught ? caught : other ? other : cases->pdata[0];
    if (original && first_with(original, "skipped") && g_str_has_prefix(json_text(file, "name"), "catalog/"))
        return VERDICT_SKIPPED;
    if (!g_str_equal(role, "mutant"))
        return caught || other ? VERDICT_BLAMED : VERDICT_OK;
    bool same_code = json_flag(variant, "shows_in_code") && have_same_code(cases, original);
    if (caught)
        return listed || same_code ? VERDICT_DISPUTED : VERDICT_CAUGHT;
    if (other)
        return VERDICT_FAILED;
    return same_code                       ? VERDICT_SAME_CODE
           : agrees_on_whole_domain(cases) ? VERDICT_WHOLE_DOMAIN
           : listed                        ? VERDICT_LISTED
                                           : VERDICT_MISSED;
}
