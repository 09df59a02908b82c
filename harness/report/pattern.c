#include "report/pattern.h"

#include "report/section.h"

#include <string.h>

static bool check_pattern(const char *pattern, const GPtrArray *files, GError **error) {
    g_autoptr(GPtrArray) known = texts_new();
    const cJSON *result = NULL;
    EACH (const cJSON, file, files)
        cJSON_ArrayForEach (result, json_get(file, "results")) {
            if (pattern_matches(pattern, json_text(result, "benchmark")))
                return true;
            char *name = plain_text(json_text(result, "benchmark"));
            g_ptr_array_add(known, g_strndup(name, strcspn(name, "/")));
            g_ptr_array_add(known, name);
        }
    return fail_unknown(error, "file or benchmark", pattern, known);
}

bool patterns_apply(const GPtrArray *patterns, const GPtrArray *files, GError **error) {
    EACH (const char, pattern, patterns)
        if (!check_pattern(pattern, files, error))
            return false;
    EACH (const cJSON, file, files) {
        cJSON *array = cJSON_GetObjectItemCaseSensitive(file, "results");
        g_autoptr(GPtrArray) results = items_of(array);
        EACH (cJSON, result, results) {
            bool wanted = patterns->len == 0;
            EACH (const char, pattern, patterns)
                wanted |= pattern_matches(pattern, json_text(result, "benchmark"));
            if (!wanted)
                cJSON_Delete(cJSON_DetachItemViaPointer(array, result));
        }
    }
    return true;
}
